package engine

// macros are the rolls that people have saved.
type macros struct{}

func (m macros) clone() macros { return m }

func (g *Game) checkMacros() error { return nil }

func (g *Game) forgetMacros(Person) {}
