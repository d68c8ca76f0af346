package words

// FieldError is a mistake in one option or field.
type FieldError struct {
	Field string
	Err   error
}

// In says which option or field an error is in.
func In(field string, err error) error { return &FieldError{field, err} }

func (e *FieldError) Error() string { return e.Field + ": " + e.Err.Error() }
func (e *FieldError) Unwrap() error { return e.Err }
