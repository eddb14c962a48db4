package main

import (
	"strconv"
	"strings"

	"tribo/store"
)

// withoutSecrets cleans a complaint about the command line, which quotes what it could not place.
// Any word long enough to be a key or a token may be one.
func withoutSecrets(complaint string, args []string) string {
	for _, arg := range args {
		if strings.HasPrefix(arg, "--") {
			if _, value, ok := strings.Cut(arg, "="); ok {
				arg = value
			}
		}
		if len(arg) >= store.MinKeyLength {
			escaped := strconv.Quote(arg)
			complaint = strings.NewReplacer(arg, "[hidden]", escaped, "[hidden]").Replace(complaint)
		}
	}
	return complaint
}
