package api

import (
	"encoding/json"
	"unsafe"

	"downhill/core/descent"
	"downhill/core/table"
	"downhill/core/words"
)

// source says where in a call's Data a table lies. Without Columns it is a file. With them it is
// 64-bit floats, one column after another.
type source struct {
	Offset, Length int
	Columns        []string
	given          bool
}

func (s *source) UnmarshalJSON(data []byte) error {
	type fields source
	if s.given = true; json.Unmarshal(data, (*fields)(s)) != nil {
		return words.Say("It must be a table's text or bytes, or an object with an array of numbers for each column.")
	}
	return nil
}

// bytesIn returns the source's part of a call's Data. With no source, that is all of it.
func (s source) bytesIn(data []byte) ([]byte, error) {
	if !s.given {
		return data, nil
	}
	if s.Offset < 0 || s.Length < 0 || s.Offset > len(data) || s.Length > len(data)-s.Offset {
		return nil, words.Say("The table's bytes did not come with the call.")
	}
	return data[s.Offset:][:s.Length], nil
}

// read makes the table. Columns of numbers are used where they lie.
func (s source) read(data []byte, decimal table.Decimal, pulse descent.Pulse) (*table.Table, error) {
	data, err := s.bytesIn(data)
	if err != nil {
		return nil, err
	}
	if s.Columns == nil {
		return table.Read(data, table.Options{Decimal: decimal, Progress: pulse})
	}
	values := unsafe.Slice((*float64)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/8)
	columns := make([]table.Column, len(s.Columns))
	for i, name := range s.Columns {
		rows := len(values) / len(columns)
		columns[i] = table.Column{Name: name, Values: values[i*rows:][:rows:rows]}
	}
	return table.New(columns...)
}

// Admit refuses tables that are too large, before their bytes are copied.
func Admit(call Call) (Reply, error) {
	var sources Named[source]
	if err := sources.UnmarshalJSON(call.Options); err != nil {
		return Reply{}, err
	}
	for i, s := range sources.Values {
		err := table.CheckBytes(int64(s.Length))
		if len(s.Columns) > 0 {
			err = table.CheckSize(s.Length/8/len(s.Columns), len(s.Columns))
		}
		if err != nil {
			return Reply{}, words.In(sources.Names[i], err)
		}
	}
	return Reply{Result: struct{}{}}, nil
}
