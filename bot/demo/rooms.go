package demo

const (
	gm    = "GM"
	vex   = "Vex"
	moth  = "Moth"
	juno  = "Juno"
	guest = "Guest" // has no character
)

// people are named for their characters, who are in every game.
var people = []string{gm, vex, moth, juno, guest}

var rooms = []room{static, cortex, volatility, courage, discipline, empty}

// begin creates a game, seats the players, and goes on with more steps.
func begin(name, system string, more ...step) []step {
	steps := []step{{gm, "/game create name:" + name + " system:" + system}}
	for _, player := range []string{vex, moth, juno} {
		steps = append(steps, step{player, "/character create name:" + player})
	}
	return append(steps, more...)
}

var static = room{
	Channel: "static", Title: "Cohort Static",
	opening: begin("Ashfall", "static",
		step{gm, "/game settings window:1d"},
		step{gm, "/gm adjust character:Vex amount:6 reason:carried over"},
		step{gm, "/gm adjust character:Moth amount:2 reason:carried over"},
		step{gm, "/gm adjust character:Juno amount:5 reason:carried over"},
		step{moth, "/static earn kind:selflessness for:gave Juno the last dose"},
		step{gm, "The serum leaves the clinic at dawn. What do you do?"},
		step{vex, "/op propose goal:Rob the clinic plan:Tonight, through the roof"},
		step{juno, "/op propose goal:Ambush the van plan:At dawn, on the bridge"},
		step{vex, "/op call-question proposal:A amount:3"},
		step{juno, "/op bid proposal:B amount:4"},
		step{vex, "Moth. You know what happened on the last bridge."},
		step{vex, "/static bribe to:Moth amount:2 for:back the roof job"},
	),
	Tips: []tip{
		{step{moth, "[Accept]"}, "The cohort is bidding on two plans, and Vex wants your vote. Accept the bribe."},
		{step{moth, "[Bid on A] 2"}, "Keep your word: bid 2 on plan A, which puts it ahead."},
		{step{juno, "[Pass]"}, "Juno is outbid. Pass, and the decision is made."},
		{step{juno, skip}, "Nobody has to chase anybody. Skip a day: Tribo reminds them, then moves on."},
		{step{gm, "/op end outcome:success"}, "The job went well. End the operation, and Tribo pays out."},
		{step{gm, "/chapter schedule in:1d"}, "Have the chapter end by itself tomorrow."},
		{step{gm, skip}, "Skip a day for the chapter's payout."},
		{step{gm, "/ledger chart"}, "See how everyone has fared."},
		{step{vex, "/tribo"}, "A player needs only one command. The rest is buttons."},
	},
}

var cortex = room{
	Channel: "cortex", Title: "Cortex Prime",
	opening: begin("Night Shift", "cortex",
		step{vex, "/cortex resource name:Fixer dice:3d6 kind:extra"},
		step{gm, "/cortex doom action:add dice:2d6"},
		step{gm, "/cortex award to:Vex amount:2 for:walking into the trap"},
		step{gm, "Something heavy is coming up the stairwell."},
		step{moth, "/cortex roll dice:Scout d8, Wary d6, d8 against:doom for:find another way out"},
	),
	Tips: []tip{
		{step{vex, "/cortex roll dice:Soldier d10, Rifle d8, d8, d6 against:doom for:hold the door"}, "Roll against the doom pool. Tribo picks your best total."},
		{step{vex, "/tribo"}, "See your plot points, and what they can buy."},
		{step{gm, "/cortex trait kind:complication name:Pinned die:d8 on:Vex"}, "Give Vex a complication. The board keeps track of it."},
		{step{gm, "/gm undo"}, "Too harsh? A GM can take any move back."},
	},
}

var volatility = room{
	Channel: "volatility", Title: "Volatility",
	opening: begin("The Seep", "volatility",
		step{vex, "/volatility potential name:wit score:12 die:d6"},
		step{moth, "/volatility potential name:nerve score:10 die:d6"},
		step{juno, "/volatility potential name:might score:13 die:d8"},
		step{gm, "The vault door is covered in runes, and the water is rising."},
		step{juno, "/volatility test potential:might proficient:True for:hold the sluice shut"},
		step{moth, "/volatility assist target:Vex intention:holds the lamp"},
	),
	Tips: []tip{
		{step{vex, "/volatility odds potential:wit proficient:True knacks:1"}, "Moth is helping you. Check your chances first."},
		{step{vex, "/volatility test potential:wit proficient:True knacks:1 for:read the runes"}, "Now roll the Test."},
		{step{vex, "/volatility show"}, "See what that did to your tracks."},
	},
}

var courage = room{
	Channel: "courage", Title: "Courage",
	opening: begin("Last Train", "courage",
		step{gm, "The assassin is on the roof of the dining car, and there is a tunnel ahead."},
		step{juno, "/courage test dice:3 skill:2 difficulty:7 for:climb out of the window"},
		step{moth, "/courage spend effect:props for:a fire axe on the wall"},
	),
	Tips: []tip{
		{step{vex, "/courage test dice:2 skill:2 difficulty:9 for:leap to the next car"}, "Try something reckless."},
		{step{vex, "/courage push points:1 for:not today"}, "Push your luck: a point of Courage buys a Drama Die."},
		{step{gm, "/courage disaster target:Juno dice:1"}, "The Narrator has points too. Put a Disaster Die on Juno's next Test."},
		{step{moth, "/courage quote line:I did not buy a return ticket."}, "A good line can earn Courage back."},
	},
}

var discipline = room{
	Channel: "discipline", Title: "Discipline",
	opening: begin("The Duel", "discipline",
		step{gm, "Dawn in the orchard. Only one of you leaves with the letter."},
		step{juno, "/discipline bid spend:10 target:9 advantages:1 for:climb the wall to watch"},
	),
	Tips: []tip{
		{step{vex, "/discipline bid spend:20 against:Moth for:disarm her"}, "No dice here. Make a sealed bid against Moth."},
		{step{moth, "/discipline answer spend:15"}, "Moth cannot see what Vex spent. Answer, and both bids open."},
		{step{moth, "/discipline flashback scene:The same orchard, aged nine, with sticks."}, "A loss can still be turned, with a flashback."},
	},
}

var empty = room{
	Channel: "your-game", Title: "Start your own", beside: static.Channel,
	Tips: []tip{
		{step{gm, "/game create name:My game system:static"}, "This channel is empty. Start a game in it, as you would on your server."},
		{step{guest, "/character create name:Wren"}, "Join it as a new player."},
		{step{guest, "/tribo"}, "See what you can do."},
		{step{gm, "/game export"}, "Download the whole game as a file."},
	},
}
