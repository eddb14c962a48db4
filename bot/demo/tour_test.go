package demo

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// follow does as a tip says. The only form of the tours is that of orders.
func (v visitor) follow(t tip) {
	switch {
	case t.Action == skip:
		v.ok("/skip", t.User, nil)
	case t.Action == claim:
		v.ok("/use", t.User, url.Values{"message": {v.last(t.User).ID}, "command": {"Claim for this post"}})
		v.press(t.User, "Selflessness")
	case strings.HasPrefix(t.Action, "["):
		if form := v.press(t.User, strings.Trim(t.Action, "[]")); form != "" {
			v.submit(t.User, form, url.Values{"proposal": {v.pick(form, "A")}, "up_to": {"3"}})
		}
	default:
		v.send(t.User, t.Action)
	}
}

func TestEveryTipCanBeFollowed(t *testing.T) {
	t.Parallel()
	v := newVisitor(t)
	for _, r := range rooms {
		for n := range r.tips {
			shown := v.in(r.Key).view(gm).Tip
			require.NotNil(t, shown, "%s, tip %d", r.Title, n+1)
			require.Equal(t, n+1, shown.Number, r.Title)
			v.in(shown.Channel).follow(shown.tip)
		}
		assert.Nil(t, v.in(r.Key).view(gm).Tip, r.Title)
	}
	assert.Equal(t, "A", v.fact("", "operation"))
}

func TestTipsFollowWhatHappened(t *testing.T) {
	t.Parallel()
	v := newVisitor(t)
	at := func(v visitor) int { return v.view(gm).Tip.Number }
	v.press(juno, "Accept")
	assert.Equal(t, 1, at(v), "it was refused")
	form := v.press(moth, "Give orders")
	v.submit(moth, form, url.Values{"proposal": {v.pick(form, "A")}, "up_to": {"1"}})
	assert.Equal(t, 1, at(v), "the offer still waits")
	v.press(moth, "Decline")
	assert.Equal(t, 3, at(v), "the orders have been given already")
	v.ok("/next", gm, nil)
	assert.Equal(t, 5, at(v), "nobody has asked for a post")

	cortex := v.in("cortex")
	cortex.ok("/next", gm, nil)
	cortex.ok("/suggest", vex, url.Values{"line": {"/tribo as:"}})
	cortex.press(moth, "My moves")
	assert.Equal(t, 2, at(cortex), "the tip is for Vex")
	cortex.press(vex, "My moves")
	assert.Equal(t, 3, at(cortex), "a button counts as its command")

	empty := v.in("your-game")
	empty.send(gm, "/game create name:Mine system:static")
	empty.send(guest, "/character create name:everyone")
	assert.Equal(t, 2, at(empty))
}
