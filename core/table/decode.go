package table

import (
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"downhill/core/words"
)

var (
	saveAsCSV = words.Say("Open it in a spreadsheet program and save it as CSV, or copy the cells and paste them.")
	copyTable = words.Say("Copy the table out of it and paste that, or export the data as CSV.")
	unpack    = words.Say("Unpack it and choose the CSV file inside.")
)

var otherFormats = []struct {
	start     string
	what, fix words.Phrase
}{
	{"PK\x03\x04", words.Say("a workbook (.xlsx, .ods or .numbers) or a zip archive"), saveAsCSV.Then(words.Say("If it is an archive, unpack it first."))},
	{"\xd0\xcf\x11\xe0", words.Say("an Excel workbook (.xls) or another Office document"), saveAsCSV},
	{"%PDF-", words.Say("a PDF document"), copyTable},
	{"{\\rtf", words.Say("a rich text document"), copyTable},
	{"\x1f\x8b", words.Say("a gzip archive"), unpack},
	{"7z\xbc\xaf", words.Say("a 7-Zip archive"), unpack},
	{"\x89PNG", words.Say("a picture"), words.Say("Type the numbers in, or export the data as CSV.")},
	{"\xff\xd8\xff", words.Say("a picture"), words.Say("Type the numbers in, or export the data as CSV.")},
	{"PAR1\x15", words.Say("a Parquet file"), words.Say("Export the data as CSV.")},
	{"\x93NUMPY", words.Say("a NumPy array"), words.Say("Write it out with numpy.savetxt.")},
	{"SQLite format 3\x00", words.Say("an SQLite database"), words.Say("Export the data as CSV.")},
	{"<!doctype", words.Say("a web page"), copyTable},
	{"<html", words.Say("a web page"), copyTable},
	{"<table", words.Say("a web page"), copyTable},
	{"<?xml", words.Say("an XML document"), copyTable},
	{`{"`, words.Say("JSON"), words.Say("Export the data as CSV.")},
	{"[{", words.Say("JSON"), words.Say("Export the data as CSV.")},
	{"[[", words.Say("JSON or a printed array"), words.Say("Export the data as CSV.")},
}

// decode returns the file as UTF-8, which is data itself wherever possible. The letters of a legacy
// encoding stay as they are: digits and separators are the same in all of them.
func decode(data []byte, progress *meter) ([]byte, error) {
	if err := refuseOtherFormats(data); err != nil {
		return nil, err
	}
	// The decoder changes only what starts with a UTF-16 byte-order mark, and would copy the rest.
	if len(data) == 0 || data[0] < 0xfe {
		return bytes.TrimPrefix(data, []byte("\ufeff")), nil
	}
	decoder := transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop))
	text := bytes.NewBuffer(make([]byte, 0, len(data)/2+2*bytesPerReport))
	for {
		if _, err := io.CopyN(text, decoder, bytesPerReport); errors.Is(err, io.EOF) {
			return text.Bytes(), nil
		} else if err != nil {
			return nil, words.Say("The file's text is damaged (%v). Save it again as CSV UTF-8.", err)
		}
		if err := progress.report(startOfRows * float64(text.Len()) / float64(3*len(data))); err != nil {
			return nil, err
		}
	}
}

func refuseOtherFormats(data []byte) error {
	head := bytes.TrimPrefix(data[:min(len(data), 64)], []byte("\ufeff"))
	// Markup comes in either case, and JSON may be indented.
	squeezed := bytes.ToLower(bytes.Join(bytes.Fields(head), nil))
	for _, format := range otherFormats {
		if start := []byte(format.start); bytes.HasPrefix(head, start) || bytes.HasPrefix(squeezed, start) {
			return words.Say("This file is %v, not a plain text table. %v", format.what, format.fix)
		}
	}
	return nil
}

// refuseBinary lets the odd control character pass, as some exports pad their cells with them.
func refuseBinary(text []byte) error {
	head := text[:min(len(text), 4096)]
	controls := 0
	for _, b := range head {
		if b < '\t' || b > '\r' && b < ' ' {
			controls++
		}
	}
	if controls > 4 && controls > len(head)/16 {
		return words.Say("This file is not plain text, or it is UTF-32, or UTF-16 without a byte-order mark. Save it as CSV UTF-8.")
	}
	return nil
}
