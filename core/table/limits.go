package table

import (
	"downhill/core/words"
)

// The largest table that is accepted. Together these keep a whole job well inside the 4 GB that
// WebAssembly can address.
const (
	MaxBytes   = 500_000_000
	MaxRows    = 5_000_000
	MaxColumns = 2_000
	MaxCells   = 50_000_000
)

// maxRowBytes bounds the work between two reports of progress.
const maxRowBytes = 1_000_000

// CheckBytes refuses a file that is too large, so that a caller need not load it to find out.
func CheckBytes(size int64) error {
	if size > MaxBytes {
		return words.Say("The file is larger than the limit of %v MB. Keep fewer rows or columns.", MaxBytes/1_000_000)
	}
	return nil
}

// CheckSize refuses a table with too many rows, columns or cells.
func CheckSize(rows, columns int) error {
	switch {
	case columns > MaxColumns:
		return words.Say("The table has more than the limit of %v. Keep only the columns that you need.",
			countColumns(MaxColumns))
	case rows > MaxRows:
		return words.Say("The table has more than the limit of %v. Use a sample of the rows.", countRows(MaxRows))
	case int64(rows)*int64(columns) > MaxCells:
		return words.Say("With %v, the table has more than the limit of %v. Keep fewer columns, or at most %v.",
			countColumns(columns), countCells(MaxCells), countRows(MaxCells/columns))
	}
	return nil
}

func longRowError(line int) error {
	return words.Say("The row on line %v is longer than the limit of %v MB. Put each row on a line of its own.",
		line, maxRowBytes/1_000_000)
}
