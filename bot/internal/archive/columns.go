package archive

import (
	"slices"
	"strings"

	"tribo/engine"
)

// nameHeadings are what a column of names may be called, the likeliest first.
var nameHeadings = []string{"character", "character name", "characters", "pc", keyName, "names", "player", "players", "player name"}

var punctuation = strings.NewReplacer("_", "", "-", "", ".", "", ":", "")

// fold is the form in which headings are compared, so that "Plot Points" is plot_points.
func fold(heading string) string { return punctuation.Replace(engine.Fold(heading)) }

// headings knows what the columns of a system's sheets may be called.
type headings struct {
	// keys are the summary keys that a sheet can set, by their folded headings.
	keys map[string]string
	// names ranks the folded nameHeadings.
	names []string
}

func headingsOf(system *engine.System) headings {
	h := headings{keys: map[string]string{}}
	for _, c := range system.Currencies {
		if !c.Pool || c.BankOf != "" {
			h.keys[fold(c.Key)], h.keys[fold(c.Name)] = c.Key, c.Key
		}
	}
	for _, c := range system.Columns {
		h.keys[fold(c.Key)], h.keys[fold(c.Name)] = c.Key, c.Key
	}
	for _, name := range nameHeadings {
		h.names = append(h.names, fold(name))
	}
	return h
}

// A layout is what each column of one sheet holds.
type layout struct {
	// name and status are columns, or -1.
	name, status int
	// keys has the summary key of each column that sets one.
	keys []string
}

// layout reads a row as a header. It is one if it has a column of names and a column to set.
func (h headings) layout(cells []string) (l layout, ok bool) {
	folded := make([]string, len(cells))
	l.keys = make([]string, len(cells))
	for i, cell := range cells {
		folded[i] = fold(cell)
		l.keys[i] = h.keys[folded[i]]
	}
	first := slices.IndexFunc(l.keys, func(key string) bool { return key != "" })
	l.status = slices.Index(folded, keyStatus)
	for _, name := range h.names {
		if l.name = slices.Index(folded, name); l.name >= 0 {
			return l, first >= 0
		}
	}
	// People often leave the corner above the names empty.
	l.name = first - 1
	return l, first > 0 && cells[l.name] == "" && !slices.ContainsFunc(cells[:l.name], func(cell string) bool { return cell != "" })
}

func (h headings) isHeader(cells []string) bool {
	_, ok := h.layout(cells)
	return ok
}

func noHeader(system *engine.System) error {
	var names []string
	for _, c := range system.Currencies {
		if !c.Pool {
			names = append(names, c.Name)
		}
	}
	return engine.Refuse("No row of that file is a header for %s. It needs a column called Name, and one such as %s, with a row a character below. "+
		"/game export with the format csv makes an example.", system.Name, engine.List(names, "or"))
}
