package couragecmd

import (
	"fmt"

	"tribo/bot/internal/ui"
	"tribo/engine/courage"
)

var words = append([]ui.Word{
	{Name: "Courage", Also: []string{"Courage Points"},
		Meaning: "The points that you spend on a Test or on an effect from the menu. You start with 3. They return only by an award, a worthy quote, the Narrator's refill or a new episode."},
	{Name: "maximum",
		Meaning: "The most Courage that you can hold. It is 3 until the Narrator changes it."},
	{Name: "Narrator",
		Meaning: "This game's word for the GM. A GM who names no character rolls and spends as the Narrator."},
	{Name: "Disaster Points", Also: []string{"Disaster"},
		Meaning: "The Narrator's points, spent as Courage is or on Disaster Dice. Each player's character brings 3, and each Act's end 5."},
	{Name: "Test",
		Meaning: "A roll of your highest die plus your skill, which must reach the difficulty. Dice show 0 to 5, and a margin of 5 either way is dramatic."},
	{Name: "Drama Die",
		Meaning: "An extra die that is added to a Test. The first point of Courage in the Test buys it."},
	{Name: "push", Also: []string{"Make It Count"},
		Meaning: "To add Courage to your latest Test after its roll, up to 3 in all. The first point buys a Drama Die, and each other adds 1."},
	{Name: "Disaster Die", Also: []string{"Disaster Dice", "mishap"},
		Meaning: "A die that is rolled beside a Test and adds nothing to it. One Blank among them is a mishap and two are a disaster, even on a success."},
	{Name: "Blank",
		Meaning: "The face of a die that counts as 0."},
	{Name: "quote", Also: []string{"Worthy"},
		Meaning: "A line that you offer to the table with /courage quote. If the Narrator and half of the others find it worthy, you earn 1 Courage, once an episode."},
	{Name: "Act",
		Meaning: "This game's word for a chapter. Its end gives the Narrator 5 Disaster Points, and the choice to refill everyone's Courage."},
	{Name: "episode",
		Meaning: "One whole story, of several Acts. /courage episode begins one, with full Courage and fresh Disaster Points."},
}, effectWords()...)

func effectWords() (all []ui.Word) {
	for _, effect := range courage.Menu {
		meaning := fmt.Sprintf("%s. It costs %s, through /courage spend.", effect.Summary, effect.Price())
		all = append(all, ui.Word{Name: effect.Name, Also: []string{effect.Key}, Meaning: meaning, Family: "Effects"})
	}
	return all
}
