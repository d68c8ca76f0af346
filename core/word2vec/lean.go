//go:build lean

package word2vec

// Linked is described in linked.go.
const Linked = false

// compose is never called. Importing the real one would link its tables.
func compose(word string) string { return word }
