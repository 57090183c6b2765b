package lm

import (
	"slices"
	"testing"
)

func TestALexiconIsDecomposedAndSortedWithEachWordOnceAndItsCapital(t *testing.T) {
	got := NewLexicon([]string{"zoo, a Zoo", "été 42", "Bo ÿa øl"})
	want := Lexicon{"42", "Bo", "E\u0301te\u0301", "Y\u0308a", "Zoo", "e\u0301te\u0301", "y\u0308a", "zoo", "Øl", "øl"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
