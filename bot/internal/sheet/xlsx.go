package sheet

import (
	"archive/zip"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"tribo/engine"
)

const xlsxWorkbook = "xl/workbook.xml"

func readXLSX(b *book, archive *zip.Reader) (err error) {
	found, err := surveyXLSX(archive)
	if err != nil {
		return err
	}
	// excelize trusts a file's indexes, and so panics at some damaged ones.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("excelize: %v", cause)
		}
	}()
	// With both limits alike, nothing is unzipped to disk.
	f, err := excelize.OpenReader(&found.surveyed, excelize.Options{UnzipSizeLimit: engine.MaxWorkbookBytes, UnzipXMLSizeLimit: engine.MaxWorkbookBytes})
	if err != nil {
		return err
	}
	defer f.Close()
	for _, tab := range found.tabs {
		part := found.parts[found.targets[tab.relation]]
		if part == nil || !part.isWorksheet() {
			continue // a chart
		}
		b.grid = Grid{Name: engine.Tidy(tab.name), Hidden: tab.hidden}
		if err := readTab(b, f, tab.name, part); err != nil {
			return err
		}
		for _, m := range part.merges {
			if err := b.spread(m); err != nil {
				return err
			}
		}
		b.endGrid()
	}
	return nil
}

// readTab streams a sheet's rows twice over: as they are stored, and as they are shown.
func readTab(b *book, f *excelize.File, name string, part *xlsxPart) error {
	raw, rawErr := f.Rows(name)
	shown, shownErr := f.Rows(name)
	if err := errors.Join(rawErr, shownErr); err != nil {
		return err
	}
	for number := 1; number <= part.lastRow && b.grid.Err == nil && raw.Next() && shown.Next(); number++ {
		cells, rawErr := raw.Columns(excelize.Options{RawCellValue: true})
		looks, shownErr := shown.Columns()
		if err := errors.Join(rawErr, shownErr); err != nil {
			return err
		}
		for i := range min(len(cells), len(looks)) {
			cells[i] = meant(cells[i], looks[i])
		}
		for i := range cells {
			if part.unsaved[cellAt{i, number}] {
				cells[i] = Unsaved
			}
		}
		if err := b.addInTurn(Row{Number: number, Cells: cells}); err != nil {
			return err
		}
	}
	return errors.Join(raw.Error(), shown.Error())
}

// notAnAmount is how a date, a time, a share or a truth value is shown.
var notAnAmount = regexp.MustCompile(`(?i)^(?:TRUE|FALSE)$|%|\d[-/:]\d|\d\.\d+\.|\d[年月]|` +
	`\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:\b|uary|ruary|ch\b|il\b|[ey]\b|ust|[a-z]*ber)`)

// meant picks between a cell's two forms. A format that dresses a number up is dropped. One that
// makes something else of it is kept: the 2/3 that Excel took for a date is no balance of 46,000.
func meant(raw, shown string) string {
	n, err := strconv.ParseFloat(raw, 64)
	switch {
	case err != nil || raw == shown && !strings.Contains(raw, "000000") && !strings.Contains(raw, "999999"):
		return raw
	case notAnAmount.MatchString(shown):
		return shown
	case n >= firstDate && n < lastDate && !strings.Contains(notDigits.ReplaceAllString(shown, ""), strconv.Itoa(int(n)/10)):
		return shown + " (a date)"
	}
	return stored(raw)
}

// A date of these centuries is stored as a count of days between these two.
const firstDate, lastDate = 10_000, 100_000

var notDigits = regexp.MustCompile(`\D+`)
