// Package fault keeps a panic in one game or interaction from stopping the others.
package fault

import (
	"fmt"
	"runtime/debug"
)

// Catch turns a panic into an error with its stack. It works only when deferred directly.
func Catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}
