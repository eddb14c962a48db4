package sheet

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"tribo/engine"
)

// Bounds on what excelize holds whole, or repeats for each cell.
const (
	maxTabs    = 100
	maxLoose   = 100_000 // elements that are no cells: styles, shared texts and so on
	longFormat = 255     // bytes in a number's format, as in Excel
)

// A survey is a first pass over an .xlsx file. It makes sure that excelize can read the file in
// little memory, and finds what excelize tells only after laying out a whole sheet, which takes
// gigabytes for a few cells in its far corner.
type survey struct {
	// surveyed is the archive without its pictures, or anything else that the survey has not read.
	surveyed bytes.Buffer
	tabs     []tab
	// targets are the parts' names, by the workbook's relations.
	targets map[string]string
	parts   map[string]*xlsxPart
	// loose counts elements outside the sheets' cells, and reach the cells up to each row's last value.
	loose, reach int
	// uses counts the cells that show each shared text.
	uses map[int]int
}

type tab struct {
	name, relation string
	hidden         bool
}

// An xlsxPart is what a survey has found in one file of the archive.
type xlsxPart struct {
	root    string
	merges  []merge
	unsaved map[cellAt]bool
	// lastRow is the last that holds a value.
	lastRow int
	// texts are the sizes of the shared texts, in the part that holds those.
	texts []int

	// at is the cell being read, reached the last in its row to hold a value, and inside the element.
	at      cellAt
	reached int
	inside  string
	// kind and value are that cell's, as they are written.
	kind, value string
}

func (p *xlsxPart) isWorksheet() bool { return p.root == "worksheet" }

// cellAt is a column from 0, and a row's number.
type cellAt struct{ column, row int }

func surveyXLSX(archive *zip.Reader) (*survey, error) {
	s := &survey{targets: map[string]string{}, parts: map[string]*xlsxPart{}, uses: map[int]int{}}
	var w walker
	repack := zip.NewWriter(&s.surveyed)
	for _, file := range archive.File {
		name := strings.ToLower(file.Name)
		if ext := path.Ext(name); ext != ".xml" && ext != ".rels" {
			continue
		}
		if s.parts[name] != nil || strings.Contains(name, `\`) {
			return nil, errDamaged
		}
		part := &xlsxPart{unsaved: map[cellAt]bool{}}
		s.parts[name] = part
		if err := w.walk(file, func(token xml.Token) error { return s.visit(name, part, token) }); err != nil {
			return nil, err
		}
		if err := repack.Copy(file); err != nil {
			return nil, err
		}
	}
	return s, cmp.Or(s.checkTabs(), s.checkTexts(), repack.Close())
}

// checkTabs refuses two tabs for one part, which would be read once for each.
func (s *survey) checkTabs() error {
	seen := map[string]bool{}
	for _, t := range s.tabs {
		target := s.targets[t.relation]
		if seen[target] || seen["/"+strings.ToLower(t.name)] {
			return errDamaged
		}
		seen[target], seen["/"+strings.ToLower(t.name)] = true, true
	}
	return nil
}

// checkTexts bounds the shared texts as they will be once excelize has copied them into each cell.
func (s *survey) checkTexts() error {
	size := 0
	for _, part := range s.parts {
		for i, text := range part.texts {
			size += text * s.uses[i]
		}
	}
	if size > engine.MaxWorkbookBytes {
		return errFileSize
	}
	return nil
}

func (p *xlsxPart) growText(size int) {
	if len(p.texts) > 0 {
		p.texts[len(p.texts)-1] += size
	}
}

func (s *survey) visit(name string, part *xlsxPart, token xml.Token) error {
	switch t := token.(type) {
	case xml.CharData:
		part.growText(len(t))
		if part.inside == "v" {
			delete(part.unsaved, part.at)
			part.value += string(t)
		}
		if len(part.value) > longToken {
			return errFileSize
		}
	case xml.Comment, xml.ProcInst, xml.Directive:
		return s.countLoose()
	case xml.EndElement:
		if part.inside == "v" && part.kind == "s" {
			index, _ := strconv.Atoi(strings.TrimSpace(part.value)) // excelize too takes what is no number for 0
			s.uses[index]++
		}
		part.inside, part.value = "", ""
	case xml.StartElement:
		if part.inside == "v" {
			return errDamaged
		}
		part.inside = t.Name.Local
		part.root = cmp.Or(part.root, part.inside)
		if part.isWorksheet() {
			return s.inWorksheet(part, t)
		}
		if part.inside == "si" {
			part.texts = append(part.texts, 0)
		}
		part.growText(1)
		return s.elsewhere(name, t)
	}
	return nil
}

func (s *survey) elsewhere(name string, e xml.StartElement) error {
	switch {
	case e.Name.Local == "sheet" && name == xlsxWorkbook:
		state := attribute(e, "state")
		s.tabs = append(s.tabs, tab{attribute(e, "name"), attribute(e, "id"), state != "" && state != "visible"})
	case e.Name.Local == "Relationship" && name == "xl/_rels/workbook.xml.rels":
		target := strings.ToLower(attribute(e, "Target"))
		if !path.IsAbs(target) {
			target = path.Join("/xl", target)
		}
		s.targets[attribute(e, "Id")] = target[1:]
	}
	if len(s.tabs) > maxTabs || len(attribute(e, "formatCode")) > longFormat {
		return errFileSize
	}
	return s.countLoose()
}

func (s *survey) countLoose() error {
	s.loose++
	if s.loose > maxLoose {
		return errFileSize
	}
	return nil
}

func (s *survey) inWorksheet(part *xlsxPart, e xml.StartElement) error {
	switch e.Name.Local {
	case "row":
		part.at, part.reached = cellAt{-1, part.at.row + 1}, 0
		if number, err := strconv.Atoi(attribute(e, "r")); err == nil {
			part.at.row = number
		}
	case "c":
		part.at.column++
		if at, ok := parseCell(attribute(e, "r")); ok {
			part.at.column = at.column
		}
		part.kind = attribute(e, "t")
	case "f", "v", "is":
		// A formula that gives a text may well give an empty one.
		if e.Name.Local == "f" && part.kind != "str" {
			part.unsaved[part.at] = true
		}
		s.reach += max(0, part.at.column+1-part.reached) + max(0, part.at.row-part.lastRow)
		part.reached, part.lastRow = max(part.reached, part.at.column+1), max(part.lastRow, part.at.row)
	case "mergeCell":
		first, last, _ := strings.Cut(attribute(e, "ref"), ":")
		from, fromOK := parseCell(first)
		if to, ok := parseCell(last); ok && fromOK {
			part.merges = append(part.merges, merge{from.row, to.row, from.column, to.column})
		}
		s.reach++
	case "t":
	default:
		return s.countLoose()
	}
	if s.reach > engine.MaxSheetCells || part.at.row > excelize.TotalRows {
		return errFileSize
	}
	return nil
}

func parseCell(name string) (cellAt, bool) {
	column, row, err := excelize.CellNameToCoordinates(name)
	return cellAt{column - 1, row}, err == nil
}
