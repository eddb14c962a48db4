package engine

import (
	_ "embed"
	"path"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // for a machine that has no zones of its own
)

// zoneNames are those of the IANA database in Go's lib/time/zoneinfo.zip. Go cannot list them.
//
//go:embed zones.txt
var zoneNames string

// Zones lists the time zones that a schedule can keep, such as Europe/London.
func Zones() []string { return strings.Fields(zoneNames) }

// findZone returns the zone that a name means. A city will do, if only one zone is named for it.
func findZone(name string) (string, error) {
	var cities []string
	typed := Keyword(name)
	for _, zone := range Zones() {
		switch {
		case strings.EqualFold(zone, name):
			return zone, nil
		case strings.HasPrefix(zone, "Etc/"): // GMT+1 would mean an hour behind
		case Keyword(zone) == typed, Keyword(path.Base(zone)) == typed:
			cities = append(cities, zone)
		}
	}
	switch len(cities) {
	case 0:
		return "", Refuse("“%s” is not a time zone. Type a large city near you and pick from the list, as Europe/London.", Shorten(name, MaxName))
	case 1:
		return cities[0], nil
	}
	return "", Refuse("“%s” could be %s. Name one of them.", Shorten(name, MaxName), List(cities, "or"))
}

// locations holds a *time.Location for each zone that has been asked for.
var locations sync.Map

// location is nil for a name that is not among the [Zones].
func location(zone string) *time.Location {
	if known, ok := locations.Load(zone); ok {
		return known.(*time.Location)
	}
	loaded, err := time.LoadLocation(zone)
	if err != nil || !strings.Contains("\n"+zoneNames, "\n"+zone+"\n") {
		return nil
	}
	locations.Store(zone, loaded)
	return loaded
}
