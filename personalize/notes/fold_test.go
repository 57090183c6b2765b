package notes

import (
	"slices"
	"testing"
)

func TestFoldingJoinsSpellingsButKeepsVowelSigns(t *testing.T) {
	for _, same := range [][2]string{
		{"CŒUR déjà", "coeur deja"}, {"ज़रूर हँसी।", "जरूर हंसी"}, {"क्\u200dष", "क्ष"}, {"അവന്\u200d", "അവൻ"}, {"হঠাত্\u200d", "হঠাৎ"},
		{"०१९ ৫ ୫ ౫ ௫ ൫ ೫", "019 5 5 5 5 5 5"}, {"கொ", "க\u0bc6\u0bbe"},
	} {
		if a, b := folded(same[0]), folded(same[1]); !slices.Equal(a, b) {
			t.Errorf("%q and %q", a, b)
		}
	}
	for _, apart := range [][2]string{{"दिन", "दीन"}, {"कल", "काल"}, {"பல்", "பல"}, {"যা", "য়া"}} {
		if a, b := folded(apart[0]), folded(apart[1]); len(a) != 1 || slices.Equal(a, b) {
			t.Errorf("%q and %q", a, b)
		}
	}
}

func TestVowelSignsDoNotMakeALineLookLikeAFormula(t *testing.T) {
	if !(Line{Text: "की भी थी", certainty: 0.4, surprise: 2}).isText() || (Line{Text: "x= y+ z-", certainty: 0.4, surprise: 2}).isText() {
		t.Error("marks and signs are weighed alike")
	}
}
