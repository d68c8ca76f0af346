package lab

import (
	"errors"
	"slices"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/fit"
	"downhill/core/scene"
	"downhill/core/table"
	"downhill/core/words"
)

// upload is the latest file, until it has been read.
type upload struct {
	name   string
	bytes  []byte // kept only if a decimal mark must be chosen
	err    error
	pasted string
	left   *scene.Scene // the other of formula and data, to come back to
	aside  *scene.Scene // likewise, of word2vec and either of those
}

// Load checks a result, opens a scene, learns from a text, or else reads a table in the background and then fits a model to it. The lab shows any error.
func (l *Lab) Load(name string, bytes []byte) {
	switch {
	case l.isHandedIn(bytes):
		l.checkResult(name, bytes)
	case scene.Resembles(bytes):
		l.jobs.want("read", nil, nil)
		l.upload.name, l.upload.bytes, l.upload.err = name, nil, l.openFile(bytes)
	case !l.loadText(name, bytes):
		l.load(name, bytes, "")
	}
}

func (l *Lab) load(name string, bytes []byte, decimal table.Decimal) {
	l.upload.name, l.upload.bytes, l.upload.err = name, nil, nil
	l.jobs.want("read", new(int), func(pulse descent.Pulse) error {
		read, err := table.Read(bytes, table.Options{Decimal: decimal, Progress: pulse})
		if errors.Is(err, errStale) {
			return err
		}
		if _, isAmbiguous := errors.AsType[*table.AmbiguousError](err); isAmbiguous {
			l.upload.bytes = bytes
		}
		bytes = nil
		l.jobs.afterwards(func() error {
			if l.upload.err = err; err == nil {
				l.upload.err = l.openData(scene.Data{Table: &scene.Table{Table: read}, Name: name, Spec: usualSpec(read, table.Ref{})})
			}
			return nil
		})
		return nil
	})
}

// usualSpec suits a table that nothing is known about. A target of 0 and 1 is taken for classes.
func usualSpec(t *table.Table, target table.Ref) fit.Spec {
	spec := fit.Spec{Target: target, Scale: true}
	var numeric []table.Ref
	for _, c := range t.Columns {
		if c.Kind == table.Numeric {
			numeric = append(numeric, table.Name(c.Name))
		}
	}
	i, err := t.FindTarget(target, nil)
	if err != nil {
		return spec
	}
	target = table.Name(t.Columns[i].Name)
	if !slices.ContainsFunc(t.Columns[i].Values, func(y float64) bool { return y*(y-1) > 0 || y*(y-1) < 0 }) {
		spec.Model = "logistic"
	}
	if len(numeric) > maxParams {
		spec.Target, spec.Features = target, slices.DeleteFunc(numeric, func(r table.Ref) bool { return r == target })[:10]
	}
	return spec
}

func (l *Lab) uploadControls() *control.Control {
	u := &l.upload
	if bar := l.progress("read", words.Say("Reading %v", u.name)); bar != nil {
		return control.Of(control.Row, "reading-progress", bar, button("cancel-read", words.Say("Cancel"), func() error {
			l.jobs.want("read", nil, nil)
			return nil
		}))
	}
	if u.err == nil {
		return nil
	}
	parts := []*control.Control{{ID: "upload-error", Kind: control.Status, Value: "undefined", Label: words.Say("%v was not loaded.", u.name), Text: verbatim(u.err)}}
	if u.bytes != nil {
		mark := func(decimal table.Decimal, label words.Phrase) *control.Control {
			return button("decimal-"+string(decimal), label, func() error { l.load(u.name, u.bytes, decimal); return nil })
		}
		parts = append(parts, control.Of(control.Row, "decimal",
			mark(table.DecimalPoint, words.Say("Decimals are written 1.5")), mark(table.DecimalComma, words.Say("Decimals are written 1,5"))))
	}
	return control.Of(control.Group, "upload", parts...)
}
