package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"inkfit/personalize"
	"inkfit/personalize/report"
)

type languagesCommand struct {
	List    listLanguagesCommand `cmd:"" default:"1" help:"List the languages."`
	Install installPackCommand   `cmd:"" help:"Check a pack, and copy it into the home."`
	Remove  removePackCommand    `cmd:"" help:"Remove an installed pack. Writers keep their lines, notes and models."`
}

type listLanguagesCommand struct{}

func (listLanguagesCommand) Run(e *environment) error {
	packs, err := e.packs()
	if err != nil {
		return err
	}
	type listed struct {
		Code      string `json:"code"`
		Name      string `json:"name"`
		English   string `json:"english"`
		Pack      string `json:"pack"`
		Starter   bool   `json:"starter"`
		Installed bool   `json:"installed"`
	}
	var languages []listed
	// A terminal cannot line up what follows a name in an Indic script, so that comes last.
	rows, notice := [][]string{{"code", "language", "pack", "model", "name"}}, ""
	usable, faults := packs.All()
	for _, pack := range usable {
		var kind []string
		if packs.Installed(pack) {
			kind = append(kind, "installed")
		}
		if pack.Starter {
			kind, notice = append(kind, "starter"), "\n"+personalize.StarterNotice+"\n"+enrolAdvice+"\n"
		}
		for _, l := range pack.Languages {
			english := cmp.Or(l.English, l.Name)
			languages = append(languages, listed{l.Code, l.Name, english, pack.Name, pack.Starter, packs.Installed(pack)})
			rows = append(rows, []string{l.Code, english, pack.Name, strings.Join(kind, ", "), l.Name})
		}
	}
	for _, fault := range faults {
		e.complain(fault)
	}
	return e.print(map[string]any{"languages": languages}, report.Columns(rows)+notice)
}

type installPackCommand struct {
	Folder string `arg:"" help:"The folder that holds pack.json."`
}

func (c installPackCommand) Run(e *environment) error {
	packs, err := e.packs()
	if err != nil {
		return err
	}
	pack, err := packs.Install(c.Folder)
	if err != nil {
		return err
	}
	return e.print(map[string]any{"installed": pack.Name, "codes": pack.Codes()}, fmt.Sprintf("Installed %s, which reads %s.\n", pack.Name, strings.Join(pack.Codes(), ", ")))
}

type removePackCommand struct {
	Pack string `arg:"" help:"The pack's name, as listed, or the code of one of its languages."`
}

func (c removePackCommand) Run(e *environment) error {
	packs, err := e.packs()
	if err != nil {
		return err
	}
	name := c.Pack
	if pack, err := packs.For(name); err == nil && !slices.Contains(packs.InstalledNames(), name) {
		name = pack.Name
	}
	if err := packs.Remove(name); err != nil {
		return err
	}
	return e.print(map[string]any{"removed": name}, "Removed "+name+".\n")
}
