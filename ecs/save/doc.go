// Package save writes a world out and reads it back, so that it goes on exactly
// as the original does.
//
//   - Saving and reading: [Write], [Read], [WriteFile], [ReadFile].
//   - Saving from a system, and state that others hold: [WhenIdle], [BeforeWrite].
//   - Comparing and debugging: [Hash], [Dump], [DumpSave].
//   - Opening the saves of earlier releases: [RenameType], [DropType],
//     [RenameField], [DropField], [ConvertField], [Convert].
//
// There is no list of types to keep. Every field is saved, exported or not,
// unless a tag says otherwise:
//
//	type Sprite struct {
//		Path   string
//		Frames []int         `save:"copy"` // may be shared; each holder gets a copy
//		image  *ebiten.Image `save:"-"`    // not saved; rebuilt by a Load system
//	}
//
//	type drawList struct {
//		_ struct{} `save:"-"` // a blank field opts the whole type out
//		...
//	}
//
// What would not come back as it was makes Write fail, with its path and the
// fix. The manual's page on saves has the rules and the format.
package save
