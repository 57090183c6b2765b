package main

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"inkfit/assets"
	"inkfit/ink/format"
	"inkfit/ink/synth"
	"inkfit/internal/check"
	"inkfit/lab"
	"inkfit/models/ort"
	"inkfit/personalize"
)

// inkfit runs the command line in the working folder, and gives all that it printed.
func inkfit(t *testing.T, wantStatus int, arguments string) string {
	t.Helper()
	var output strings.Builder
	errors := map[bool]io.Writer{true: io.Discard, false: &output}[wantStatus == 0]
	if status := run(t.Context(), append([]string{"--home", "home"}, strings.Fields(arguments)...), &output, errors); status != wantStatus {
		t.Fatalf("%s: status %d: %s", arguments, status, &output)
	}
	return output.String()
}

// field follows a path of keys, through the first item of any list.
func field(t *testing.T, output, path string) (value any) {
	t.Helper()
	check.OK(t, json.Unmarshal([]byte(output), &value))
	for key := range strings.SplitSeq(path, ".") {
		if list, isList := value.([]any); isList && len(list) > 0 {
			value = list[0]
		}
		object, _ := value.(map[string]any)
		if value = object[key]; value == nil {
			t.Fatalf("no %s in %.300s", path, output)
		}
	}
	return value
}

func setUp(t *testing.T) {
	t.Chdir(t.TempDir())
	texts := personalize.Prompts("en")[40:52]
	lines := synth.SampleLines(texts, 1)
	check.OK(t, os.Mkdir("folder", 0o700), os.WriteFile("texts.txt", []byte(strings.Join(texts, "\r\n")), 0o600),
		format.WriteFile("lines.jsonl", func(w io.Writer) error { return format.WriteLines(w, lines) }),
		format.WriteFile("folder/note.xopp", func(w io.Writer) error { return lab.WriteXournal(w, lab.Assemble(lines, 6, 1)) }))
}

func TestTheMainJobFollowsTheContract(t *testing.T) {
	setUp(t)
	inkfit(t, 0, "import --writer ada lines.jsonl lines.jsonl")
	if lines := field(t, inkfit(t, 0, "writers --json"), "writers.lines"); lines != 12.0 {
		t.Errorf("%v lines", lines)
	}
	r := inkfit(t, 0, "personalize --writer ada --json --report report.html")
	for _, path := range []string{"lines", "activated", "before.cer", "after.low", "difference.high", "latency_ms.before.p50", "latency_ms.after.p95"} {
		field(t, r, path)
	}
	t.Setenv("TMPDIR", "nowhere") // a killed demo must leave no ink there
	if demo := inkfit(t, 0, "--json demo lines.jsonl"); field(t, demo, "after.cer") != field(t, r, "after.cer") {
		t.Error("the demo and the stored writer differ on the same lines")
	}
	if page := check.Must(os.ReadFile("report.html")); strings.Count(string(page), "<svg") != 12 {
		t.Error("the page lacks the lines' ink")
	}
	if read := inkfit(t, 0, "read --json --writer ada lines.jsonl"); field(t, read, "pages.lines.text") != "The set {2, 4, 6} is even." || field(t, read, "pages.lines.ms") == 0.0 {
		t.Errorf("%.300s", read)
	}
	if message := inkfit(t, 1, "evaluate --writer ada lines.jsonl"); !strings.Contains(message, "trained on every one") {
		t.Error(message)
	}
	inkfit(t, 0, "lexicon --writer ada add Zorbek, qux")
	inkfit(t, 0, "lexicon remove qux --writer ada")
	inkfit(t, 0, "writers export --writer ada -o ada.out")
	inkfit(t, 0, "writers delete --writer ada")
	inkfit(t, 0, "writers restore ada.out")
	if words := inkfit(t, 0, "lexicon --writer ada"); words != "Zorbek\n" {
		t.Errorf("%q", words)
	}
}

func TestNoteFilesAreInspectedImportedAndSearched(t *testing.T) {
	setUp(t)
	if lines := field(t, inkfit(t, 0, "inspect --json folder/note.xopp"), "pages.lines"); lines != 6.0 {
		t.Errorf("%v lines", lines)
	}
	if added := field(t, inkfit(t, 0, "import --json --writer ada --text texts.txt folder/note.xopp"), "added"); added != 12.0 {
		t.Errorf("%v added", added)
	}
	check.OK(t, os.WriteFile("blank.xoj", []byte("<xournal><page/></xournal>"), 0o600))
	if read := inkfit(t, 0, "read --json blank.xoj"); read != `{"pages":[{"lines":[]}]}`+"\n" {
		t.Error(read)
	}
	check.OK(t, os.WriteFile("folder/broken.rnote", []byte("\x1f\x8b"), 0o600))
	if message := inkfit(t, 1, "notes add folder"); !strings.Contains(message, "broken.rnote: the file is damaged") || !strings.Contains(message, "Read 1 note") {
		t.Error(message)
	}
	if hits := inkfit(t, 0, "search --json --ink hits.html VIOLIN"); field(t, hits, "hits.note") != "note.xopp" || field(t, hits, "hits.page") != 2.0 || field(t, hits, "hits.line") != 2.0 {
		t.Error(hits)
	}
	inkfit(t, 0, "notes delete note.xopp")
	if hits := inkfit(t, 0, "search --json violin"); hits != `{"hits":[]}`+"\n" {
		t.Error(hits)
	}
}

func TestBadInputGetsOneMessageAndStoresNothing(t *testing.T) {
	setUp(t)
	check.OK(t, os.WriteFile("bad.jsonl", []byte("{"), 0o600))
	for arguments, want := range map[string]string{
		"import --writer ada lines.jsonl bad.jsonl":                "bad.jsonl: record 1",
		"import --writer ada missing.jsonl":                        "missing.jsonl: no such file",
		"import --writer ada --lang xx lines.jsonl":                `unknown language "xx"`,
		"import --writer ada folder/note.xopp":                     "--text",
		"personalize --writer nobody":                              `writer "nobody" not found`,
		"read --writer nobody lines.jsonl":                         `writer "nobody" not found`,
		"cohort lines.jsonl":                                       "too few lines",
		"demo lines.jsonl --report lines.jsonl":                    "never changed",
		"export --format txt -o folder/note.xopp folder/note.xopp": "never changed",
	} {
		if message := inkfit(t, 1, arguments); strings.Count(message, "\n") != 1 || !strings.Contains(message, want) {
			t.Errorf("%s: %q", arguments, message)
		}
	}
	for _, arguments := range []string{"", "frobnicate", "personalize", "personalize --writer ada --depth deep"} {
		inkfit(t, 2, arguments)
	}
	if writers := inkfit(t, 0, "writers --json"); writers != `{"writers":[]}`+"\n" {
		t.Error(writers)
	}
}

// The runtime loads once in a process, so this test starts another.
func TestAMissingRuntimeLibraryIsExplained(t *testing.T) {
	if os.Getenv(ort.LibraryVariable) == "nowhere" {
		setUp(t)
		if message := inkfit(t, 1, "read lines.jsonl"); !strings.Contains(message, "ONNX Runtime library is missing") {
			t.Error(message)
		}
		return
	}
	command := exec.Command(check.Must(filepath.Abs(os.Args[0])), "-test.run", t.Name())
	command.Env = append(os.Environ(), ort.LibraryVariable+"=nowhere")
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%s", output)
	}
}

func TestAnInstalledLanguageWorksEverywhereAndItsLossStopsNoOther(t *testing.T) {
	setUp(t)
	lines := check.Must(format.ReadLines("lines.jsonl", format.LabelsRequired))
	for i := range lines {
		lines[i].Text = check.Cipher(lines[i].Text)
	}
	check.OK(t, format.WriteFile("xx.jsonl", func(w io.Writer) error { return format.WriteLines(w, lines) }))
	violin, pack := check.Cipher("violin"), check.CipherPack(t, assets.Files, nil)
	inkfit(t, 0, "languages install "+pack)
	if listed := inkfit(t, 0, "languages"); !strings.Contains(listed, "installed, starter") || !strings.Contains(listed, "synthetic ink") {
		t.Error(listed)
	}
	if !strings.Contains(inkfit(t, 0, "read --lang xx lines.jsonl"), violin) || !strings.Contains(inkfit(t, 0, "prompts --lang xx --count 500"), violin) {
		t.Error("the pack did not read, or gave no prompts")
	}
	if _, err := os.Stat("home/inkfit.db"); err == nil {
		t.Error("reading with the base made a database")
	}
	if message := inkfit(t, 1, "evaluate xx.jsonl"); !strings.Contains(message, "xx.jsonl: the labels are in the script of xx") {
		t.Error(message)
	}
	inkfit(t, 0, "import --writer ada lines.jsonl")
	if r := inkfit(t, 0, "demo --json --lang xx xx.jsonl"); field(t, r, "starter") != true || field(t, r, "clusters.after.high") != field(t, r, "after.high") {
		t.Errorf("%.600s", r)
	}
	inkfit(t, 0, "notes add --writer ada --lang xx folder")
	inkfit(t, 0, "notes add --writer ada lines.jsonl")
	if !strings.Contains(inkfit(t, 0, "read --writer ada folder/note.xopp"), violin) {
		t.Error("a stored note lost its language")
	}
	findsBoth := func() {
		t.Helper()
		if field(t, inkfit(t, 0, "search --json violin"), "hits.note") != "lines.jsonl" || field(t, inkfit(t, 0, "search --json "+violin), "hits.note") != "note.xopp" {
			t.Error("a note was searched in the wrong language")
		}
	}
	inkfit(t, 0, "personalize --writer ada")
	findsBoth()
	check.OK(t, os.Truncate("home/packs/cipher.zip", 1000))
	findsBoth()
	if field(t, inkfit(t, 0, "languages --json"), "languages.code") != "en" || !strings.Contains(inkfit(t, 1, "read --lang xx lines.jsonl"), "cipher.zip") {
		t.Error("the damage was not confined and named")
	}
	inkfit(t, 0, "languages install "+pack)
	inkfit(t, 0, "languages remove xx")
	inkfit(t, 1, "languages remove en")
	findsBoth()
}
