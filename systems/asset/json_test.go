package asset_test

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"
	"unicode/utf16"

	"github.com/tendon/tendon/systems/asset"
)

type battle struct {
	Name  string
	Boss  *Stats
	Waves []wave
}

type wave struct {
	Count    uint8         `json:"count"`
	MaxSpeed float64       `json:"maxSpeed"`
	Delay    time.Duration `json:"delay"`
}

const cleanBattle = `{
	"name": "Überfall", "boss": null,
	"waves": [
		{"count": 3, "maxSpeed": 1.5, "delay": "2s"}
	]
}
`

func readBattle(t *testing.T, text string) (battle, error) {
	return asset.JSON[battle](worldOn(t, fstest.MapFS{"data/b.json": {Data: []byte(text)}}), "data/b.json")
}

func wide(text string) string {
	var b []byte
	for _, u := range utf16.Encode([]rune(text)) {
		b = append(b, byte(u), byte(u>>8))
	}
	return string(b)
}

// asSaved returns text as various editors write it.
func asSaved(text string) map[string]string {
	windows := "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
	return map[string]string{"clean": text, "Windows": windows, "UTF-16": wide(windows)}
}

func TestJSONReadsTheSameHoweverItWasSaved(t *testing.T) {
	want := battle{Name: "Überfall", Waves: []wave{{3, 1.5, 2 * time.Second}}}
	forms := asSaved(cleanBattle)
	forms["snake case"] = strings.Replace(cleanBattle, "maxSpeed", "max_speed", 1)
	for form, text := range forms {
		if got, err := readBattle(t, text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", form, got, err)
		}
	}
}

func TestBadJSONNamesTheLineAndTheField(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"count"`, `"cuont"`, `line 4, column 4: unknown field "waves[0].cuont"; `},
		{`"count"`, `"counts"`, `did you mean "count"?`},
		{`"count"`, `"size"`, `the fields here are count, maxSpeed, delay`},
		{`3`, `"3"`, `line 4, column 13: field "waves[0].count" must be a whole number from 0 up, not a string`},
		{`3`, `2.5`, `line 4, column 13: field "waves[0].count" must be a whole number from 0 up, not 2.5`},
		{`3`, `300`, `field "waves[0].count" is 300, which does not fit in uint8`},
		{`3`, `null`, `line 4, column 13: field "waves[0].count" is null`},
		{`1.5`, `[1]`, `field "waves[0].maxSpeed" must be a number, not a list`},
		{`"2s"`, `2`, `field "waves[0].delay": "2" is not a duration`},
		{`"Überfall"`, `true`, `line 2, column 10: field "name" must be a string, not true`},
		{`"boss"`, `"name"`, `line 2, column 22: field "name" is given twice`},
		{`"boss": null`, `"Name": "x"`, `field "Name" is given twice`},
		{`"2s"}`, `"2s"},`, `line 4, column 47: JSON allows no comma`},
		{`"waves"`, `// "waves"`, `line 3, column 2: JSON has no comments`},
		{`"waves"`, `“waves”`, `line 3, column 2: JSON has no “ quotes`},
		{`null,`, `null`, `line 3, column 2: invalid character`},
		{"]\n}", "]", `the file ends too early`},
		{cleanBattle, `[]`, `line 1, column 1: the file must be an object, not a list`},
		{cleanBattle, `null`, `the file is null`},
		{cleanBattle, "\n", `the file is empty`},
		{"]\n}", "]\n}{}", `line 6, column 2`},
	} {
		for _, text := range asSaved(strings.Replace(cleanBattle, c.old, c.new, 1)) {
			_, err := readBattle(t, text)
			wantError(t, err, "asset: data/b.json: ", c.want)
		}
	}
}

func TestTextInALegacyEncodingIsRefusedNotMisread(t *testing.T) {
	_, err := readBattle(t, strings.Replace(cleanBattle, "Ü", "\xdc", 1))
	wantError(t, err, "line 2", "save the file as UTF-8")
}
