package models

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"inkfit/assets"
	"inkfit/ink/synth"
	"inkfit/internal/check"
)

func readsCipher(t *testing.T, pack *Pack) {
	t.Helper()
	const text = "bring bread and cheese"
	reader := check.Must(pack.NewReader("xx", Personal{}, nil))
	defer reader.Close()
	if got := check.Must(reader.Read(synth.PlainHand().Compose(text, true, nil, rand.New(rand.NewPCG(3, 1))).Strokes)).Text; got != check.Cipher(text) {
		t.Errorf("read %q", got)
	}
}

func TestEveryBuiltInPackWouldPassInstallation(t *testing.T) {
	packs, faults := check.Must(OpenPacks("")).All()
	check.OK(t, faults...)
	for i, pack := range packs {
		check.OK(t, pack.checkDescription(), pack.checkBeside(packs[:i]))
		for _, code := range pack.Codes() {
			check.OK(t, pack.tryReading(code))
		}
	}
	if !packs[0].Reads(DefaultLanguage) {
		t.Errorf("%s comes first", packs[0].Name)
	}
}

func TestAnInstalledPackIsPrivateAndTakesItsSharedEncoderAlong(t *testing.T) {
	source := check.CipherPack(t, assets.Files, func(d map[string]any) { d["encoder"] = "common" })
	common, folder := filepath.Join(filepath.Dir(source), "common"), filepath.Join(t.TempDir(), "packs")
	check.OK(t, os.Mkdir(common, 0o700), os.Rename(filepath.Join(source, encoderFile), filepath.Join(common, encoderFile)))
	readsCipher(t, check.Must(OpenPack(source)))
	elsewhere := check.Must(OpenPacks(folder))
	check.Must(check.Must(OpenPacks(folder)).Install(source))
	id := check.Must(check.Must(check.Must(OpenPacks(folder)).Install(source)).ID())
	check.OK(t, os.RemoveAll(filepath.Dir(source)))
	pack := check.Must(elsewhere.For("xx"))
	readsCipher(t, pack)
	if files := check.Must(os.ReadDir(folder)); len(files) != 1 || check.Must(files[0].Info()).Mode().Perm() != 0o600 || check.Must(pack.ID()) != id {
		t.Errorf("installed as %v", files)
	}
	if elsewhere.Remove("latin") == nil {
		t.Error("a built-in pack was removed")
	}
	check.OK(t, elsewhere.Remove("cipher"))
	if _, err := elsewhere.For("xx"); !errors.Is(err, ErrUnknownLanguage) {
		t.Errorf("after removal: %v", err)
	}
}

func TestAFaultyPackIsRefusedWithItsCauseAndLeavesNothing(t *testing.T) {
	language := func(d map[string]any) map[string]any { return d["languages"].([]any)[0].(map[string]any) }
	for want, change := range map[string]func(d map[string]any){
		`the name "a/b"`:               func(d map[string]any) { d["name"] = "a/b" },
		"the pack latin":               func(d map[string]any) { d["name"] = "latin" },
		"which reads en":               func(d map[string]any) { language(d)["code"] = "fr" },
		"yy.lm: no such file":          func(d map[string]any) { language(d)["code"] = "yy" },
		"at least one language":        func(d map[string]any) { delete(d, "languages") },
		"its decoding settings":        func(d map[string]any) { delete(language(d), "decoding") },
		"that the alphabet lacks":      func(d map[string]any) { language(d)["prompts"] = []string{"ж"} },
		"no character twice":           func(d map[string]any) { d["alphabet"] = " 11" },
		"the weights do not fit":       func(d map[string]any) { d["alphabet"] = d["alphabet"].(string) + "ж" },
		"gone/encoder.safetensors: no": func(d map[string]any) { d["encoder"] = "gone" },
	} {
		folder := t.TempDir()
		_, err := check.Must(OpenPacks(folder)).Install(check.CipherPack(t, assets.Files, change))
		if err == nil || !strings.Contains(err.Error(), want) || len(check.Must(os.ReadDir(folder))) > 0 {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestADamagedInstalledPackStopsOnlyItself(t *testing.T) {
	packs := check.Must(OpenPacks(t.TempDir()))
	check.Must(packs.Install(check.CipherPack(t, assets.Files, nil)))
	check.OK(t, os.WriteFile(packs.path("broken"), []byte("PK"), 0o600))
	readsCipher(t, check.Must(packs.For("xx")))
	if _, faults := packs.All(); len(faults) != 1 || !strings.Contains(faults[0].Error(), "broken.zip") {
		t.Errorf("faults: %v", faults)
	}
	check.OK(t, packs.Remove("broken"))

	content := check.Must(os.ReadFile(packs.path("cipher")))
	content[len(content)/4] ^= 1
	check.OK(t, os.WriteFile(packs.path("cipher"), content, 0o600))
	if err := check.Must(check.Must(OpenPacks(packs.folder)).For("xx")).tryReading("xx"); err == nil || !strings.Contains(err.Error(), "cipher.zip") {
		t.Errorf("one wrong bit gave %v", err)
	}
}

func TestTheVariablesPackTakesThePlaceOfTheOneThatItClashesWith(t *testing.T) {
	t.Setenv(PackVariable, "../lab/fonts-only")
	packs, _ := check.Must(OpenPacks("")).All()
	if packs[0].source != "../lab/fonts-only" || slices.ContainsFunc(packs[1:], func(p *Pack) bool { return p.Reads("en") || p.Reads("fr") }) {
		t.Errorf("the first pack is from %s, of %d", packs[0].source, len(packs))
	}
}
