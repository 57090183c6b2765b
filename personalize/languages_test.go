package personalize

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"inkfit/assets"
	"inkfit/ink"
	"inkfit/internal/check"
	"inkfit/models"
	"inkfit/store"
)

func ciphered(lines []ink.Line) []ink.Line {
	for i := range lines {
		lines[i].Text, lines[i].Language = check.Cipher(lines[i].Text), "xx"
	}
	return lines
}

func TestEachPackHasItsOwnLinesRunsAndActiveModel(t *testing.T) {
	home, _ := enrol(t, written(40, 50))
	check.Must(home.Packs.Install(check.CipherPack(t, assets.Files, nil)))
	if _, err := home.Import("Ada", "", ciphered(written(60, 72))); err == nil || !strings.Contains(err.Error(), "--lang xx") {
		t.Fatalf("another script was imported as English: %v", err)
	}
	check.Must(home.Import("Ada", "xx", ciphered(written(60, 63))))
	english := check.Must(home.Writer("Ada"))
	other := In(english, "xx")
	if _, err := home.Personalize(t.Context(), other, quick); !errors.Is(err, ErrTooFewLines) || !strings.Contains(err.Error(), "other scripts (10)") {
		t.Fatalf("three lines gave %v", err)
	}
	check.Must(home.Import("Ada", "xx", ciphered(written(60, 72))))
	first := check.Must(home.Personalize(t.Context(), english, quick))
	if !check.Must(home.Untaught(other)) || check.Must(home.NewExamples(other)) != 12 || check.Must(home.NewExamples(english)) != 0 {
		t.Error("the English run counted for the other pack")
	}
	second := check.Must(home.Personalize(t.Context(), other, quick))
	if first.Lines != 10 || second.Lines != 12 || first.Symbols+second.Symbols != "" || first.Starter || !strings.Contains(second.String(), "starter model") {
		t.Errorf("%s\n%s", first, second)
	}
	runs := slices.Concat(check.Must(home.History(english)), check.Must(home.History(other)))
	if len(runs) != 2 || !runs[0].Active || !runs[1].Active || !runs[0].Usable || !runs[1].Usable {
		t.Fatalf("%+v", runs)
	}
	check.OK(t, home.UseRun(other, 0))
	if check.Must(home.Model(t.Context(), other, nil)).Run != 0 || check.Must(home.Model(t.Context(), In(english, "fr"), nil)).Run != runs[0].ID {
		t.Error("going back to one base changed the other pack's model")
	}
}

func TestAnExampleGoesToThePackThatSpellsIt(t *testing.T) {
	home, _ := enrol(t, nil)
	check.Must(home.Packs.Install(check.CipherPack(t, assets.Files, nil)))
	for _, c := range [][3]string{{"en", check.Cipher("bread"), "xx"}, {"fr", "pain", "fr"}, {"xx", "bread", "en"}, {"xx", "12", "xx"}, {"en", "λ", "en"}} {
		if got := home.Example(ink.Line{Language: c[0], Text: c[1]}, store.Fixed).Language; got != c[2] {
			t.Errorf("%q went to %s", c, got)
		}
	}
}

func TestWordsOfAnotherScriptLeaveTheLexiconsPullAsItIs(t *testing.T) {
	model, lines := Model{Pack: check.Must(models.OpenPack(""))}, written(40, 70)
	bare := check.Must(model.Transcribe(t.Context(), lines)).Texts
	for _, line := range lines {
		model.Words = append(model.Words, line.Text)
	}
	helped := check.Must(model.Transcribe(t.Context(), lines)).Texts
	for i := range 20000 {
		model.Words = append(model.Words, "घर"+strconv.Itoa(i))
	}
	if mixed := check.Must(model.Transcribe(t.Context(), lines)).Texts; slices.Equal(bare, helped) || !slices.Equal(mixed, helped) {
		t.Errorf("%q\n%q", helped, mixed)
	}
}

func TestIndicTextIsCountedAndSplitByWhatIsWritten(t *testing.T) {
	if missing, wanted := Missing([]string{"कि की।"}, []string{"कि"}); string(missing) != "ी।" || wanted != 4 {
		t.Errorf("%q of %d are missing", missing, wanted)
	}
	// By bytes, the Latin prompt would be the cheaper.
	if next := NextPrompt([]string{"abc", "कखगघ"}, nil, nil); next != "कखगघ" {
		t.Error(next)
	}
	if words := LexiconWords("हिन्दी भाषा। ಕನ್ನಡ, അവന്\u200d"); !slices.Equal(words, []string{"भाषा", "हिन्दी", "ಕನ್ನಡ", "അവന്\u200d"}) {
		t.Errorf("%q", words)
	}
}

func TestSymbolPromptsAreTenInTheLanguagesOwnScript(t *testing.T) {
	packs, _ := check.Must(models.OpenPacks("")).All()
	for _, pack := range packs {
		for _, language := range pack.Languages {
			for _, symbol := range []string{"→", "ß", "%", "@"} {
				prompts := SymbolPrompts(PromptsOf(language), symbol)
				if all := strings.Join(prompts, " "); len(slices.Compact(slices.Sorted(slices.Values(prompts)))) != 10 || strings.Count(all, symbol) != 10 || !spellsMost(pack, all) {
					t.Errorf("%s: %q", language.Code, prompts)
				}
			}
		}
	}
}
