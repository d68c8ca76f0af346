package table

import "fmt"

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
		return fmt.Errorf("The file is larger than the limit of %d MB. Keep fewer rows or columns.", MaxBytes/1_000_000)
	}
	return nil
}

// CheckSize refuses a table with too many rows, columns or cells.
func CheckSize(rows, columns int) error {
	switch {
	case columns > MaxColumns:
		return fmt.Errorf("The table has more than the limit of %s. Keep only the columns that you need.",
			count(MaxColumns, "column"))
	case rows > MaxRows:
		return fmt.Errorf("The table has more than the limit of %s. Use a sample of the rows.", count(MaxRows, "row"))
	case int64(rows)*int64(columns) > MaxCells:
		return fmt.Errorf("With %s, the table has more than the limit of %s. Keep fewer columns, or at most %s.",
			count(columns, "column"), count(MaxCells, "cell"), count(MaxCells/columns, "row"))
	}
	return nil
}

func longRowError(line int) error {
	return fmt.Errorf("The row on line %d is longer than the limit of %d MB. Put each row on a line of its own.",
		line, maxRowBytes/1_000_000)
}
