//go:build !lean

package word2vec

import "golang.org/x/text/unicode/norm"

// Linked is false under the build tag lean, with which the page's usual core is made. Code that it
// guards is then left out, and so is all of this package that only such code calls.
const Linked = true

func compose(word string) string { return norm.NFC.String(word) }
