//! Everything that a menu, a shortcut or a button can ask for, described once.

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::view::widgets::Icon;

const PLAIN: Modifiers = Modifiers::NONE;
const ALT: Modifiers = Modifiers::ALT;
const SHIFT: Modifiers = Modifiers::SHIFT;
/// Cmd on macOS, and Ctrl elsewhere.
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);
/// On macOS, Cmd+H hides the window.
const REPLACING: Modifiers = if cfg!(target_os = "macos") {
    CTRL_SHIFT
} else {
    CTRL
};

macro_rules! commands {
    ($($menu:literal: [$([$($name:ident $label:literal $icon:ident $($modifiers:ident + $key:ident)?;)+])+])+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $($($($name,)+)+)+
        }

        /// Each menu, with its commands in groups.
        pub const MENUS: &[(&str, &[&[Command]])] = &[$(($menu, &[$(&[$(Command::$name),+]),+])),+];

        impl Command {
            pub fn label(self) -> &'static str {
                match self { $($($(Self::$name => $label,)+)+)+ }
            }

            pub fn icon(self) -> Icon {
                match self { $($($(Self::$name => Icon::$icon,)+)+)+ }
            }

            pub fn shortcut(self) -> Option<KeyboardShortcut> {
                match self { $($($(Self::$name => None$(.or(Some(KeyboardShortcut::new($modifiers, Key::$key))))?,)+)+)+ }
            }
        }
    };
}

commands! {
    "File": [
        [
            New "New project…" FilePlus CTRL + N;
            NewFromSheet "New from a spreadsheet…" FileSpreadsheet;
            Open "Open…" FolderOpen CTRL + O;
        ]
        [
            Save "Save" Save CTRL + S;
            SaveAs "Save as…" SaveAll CTRL_SHIFT + S;
            Restore "Restore a backup…" History;
        ]
        [
            Import "Import a sheet…" Sheet CTRL + I;
            MatchArt "Match a folder of pictures…" Images;
        ]
        [
            Export "Export…" Package CTRL_SHIFT + E;
            ExportAgain "Export again" PackageCheck CTRL + E;
            Share "Share a playable build…" Share2;
            ToggleJengine "Check for jengine" Target;
            SetUpGit "Set up merging in git" GitMerge;
        ]
        [
            Quit "Quit" LogOut CTRL + Q;
        ]
    ]
    "Edit": [
        [
            Undo "Undo" Undo2 CTRL + Z;
            Redo "Redo" Redo2 CTRL_SHIFT + Z;
        ]
        [
            Cut "Cut" Scissors CTRL + X;
            Copy "Copy" ClipboardCopy CTRL + C;
            Paste "Paste" ClipboardPaste CTRL + V;
        ]
        [
            FillDown "Fill down" ArrowDownToLine CTRL + D;
            Adjust "Add to or scale…" Calculator CTRL_SHIFT + A;
            Revert "Revert to saved" Eraser;
        ]
        [
            AddRow "Add row" Plus CTRL + Enter;
            DuplicateRows "Duplicate rows" Copy CTRL_SHIFT + D;
            DeleteRows "Delete rows" Trash2 CTRL_SHIFT + K;
            MoveRowsUp "Move rows up" ArrowUp ALT + ArrowUp;
            MoveRowsDown "Move rows down" ArrowDown ALT + ArrowDown;
        ]
        [
            AddColumn "Add a column…" Columns3;
            RenameColumn "Rename the column…" Pencil;
            RemoveColumn "Remove the column" Columns2;
        ]
        [
            Search "Search" Search CTRL + F;
            Replace "Find and replace…" Replace REPLACING + H;
            GoToReference "Go to the reference" ArrowUpRight PLAIN + F12;
            Teach "Unread sentences…" GraduationCap;
        ]
        [
            AddLanguage "Add a language…" Languages;
            CollectTexts "Collect the texts to translate" ListRestart;
        ]
    ]
    "View": [
        [
            Palette "Go to anything…" Command CTRL + K;
            GoToField "Go to a field…" TextCursorInput CTRL + G;
            SwitchFocus "Between grid and form" ArrowLeftRight PLAIN + F10;
            NextTab "Next tab" ChevronRight CTRL + PageDown;
            PreviousTab "Previous tab" ChevronLeft CTRL + PageUp;
            NextProblem "Next problem" TriangleAlert PLAIN + F8;
        ]
        [
            ToggleTheme "Light or dark theme" SunMoon;
            ZoomIn "Zoom in" ZoomIn CTRL + Equals;
            ZoomOut "Zoom out" ZoomOut CTRL + Minus;
            ZoomReset "Actual size" Scan CTRL + Num0;
        ]
    ]
    "Playtest": [
        [
            TryRow "Try it" Play CTRL + T;
            NewRun "New game" Map CTRL + R;
            PlayAgain "Fight again" RotateCcw PLAIN + F5;
            PlayAnew "Again with a new seed" Dices CTRL + F5;
            SetUp "Set up…" SlidersHorizontal SHIFT + F5;
        ]
        [
            BotStep "Bot step" StepForward PLAIN + F6;
            BotPlay "Bot plays on" Bot PLAIN + F7;
        ]
        [
            Rewind "Back one action" ChevronLeft PLAIN + F3;
            Advance "Forward one action" ChevronRight PLAIN + F4;
            Cheats "Cheats" WandSparkles PLAIN + F9;
        ]
        [
            KeepLoadout "Keep the deck as a loadout…" Backpack;
            KeepScenario "Keep as a scenario" FlaskConical;
            SaveReplay "Save the replay…" Clapperboard;
            OpenReplay "Open a replay…" Film;
        ]
    ]
    "Balance": [
        [
            Report "Report" ChartColumn CTRL + B;
            Compare "Compare with the saved files" GitCompareArrows;
            Bots "Bots and profiles side by side" Bot;
            Power "Power of each row" Scale;
            MeasureRow "Power of this row" Scale;
            BestDecks "Best decks" Layers;
            Levels "Win rate by level" Mountain;
            Tune "Tune a number" SlidersVertical;
            Loops "Loops and stalls" Infinity;
            Scenarios "Run the scenarios" ListChecks;
            Testers "Testers' runs" Users;
            Crosstable "Deck against deck" Grid3X3;
            Tournaments "Tournaments" Trophy;
        ]
        [
            LiveEstimate "Live estimate" Gauge;
        ]
    ]
    "Help": [
        [
            Manual "Manual" BookOpen SHIFT + F1;
            Shortcuts "Keyboard shortcuts" Keyboard PLAIN + F1;
            ShowLog "Show the log" ScrollText;
            About "About Deckbench" Info;
        ]
    ]
}

impl Command {
    /// The grid's own menu.
    pub const ON_ROWS: &[&[Self]] = &[
        &[Self::Cut, Self::Copy, Self::Paste],
        &[Self::FillDown, Self::Adjust, Self::Revert],
        &[Self::AddRow, Self::DuplicateRows, Self::DeleteRows],
        &[Self::TryRow, Self::MeasureRow, Self::Tune],
    ];

    /// Those that need a game at the table.
    pub const ON_A_GAME: &[Self] = &[
        Self::PlayAgain,
        Self::PlayAnew,
        Self::BotStep,
        Self::BotPlay,
        Self::Rewind,
        Self::Advance,
        Self::Cheats,
        Self::KeepLoadout,
        Self::KeepScenario,
        Self::SaveReplay,
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        MENUS
            .iter()
            .flat_map(|(_, groups)| groups.iter().copied().flatten().copied())
    }

    /// Its label with its shortcut, for a tooltip.
    pub fn hint(self, ctx: &egui::Context) -> String {
        let label = self.label().trim_end_matches('…');
        self.shortcut().map_or(label.into(), |keys| {
            format!("{label} ({})", ctx.format_shortcut(&keys))
        })
    }

    /// Takes the first shortcut that was pressed out of the input, so that no text field sees it.
    pub fn pressed(ctx: &egui::Context) -> Option<Self> {
        let second_keys = [
            (Self::Redo, KeyboardShortcut::new(CTRL, Key::Y)),
            (Self::ZoomIn, KeyboardShortcut::new(CTRL, Key::Plus)),
        ];
        // The clipboard's keys arrive as events of their own, for whatever has the focus.
        let mut bound: Vec<_> = Self::all()
            .filter(|command| !matches!(command, Self::Cut | Self::Copy | Self::Paste))
            .filter_map(|command| Some((command, command.shortcut()?)))
            .chain(second_keys)
            .collect();
        if super::editor::is_typing_apart(ctx) {
            bound.retain(|(command, _)| !matches!(command, Self::Undo | Self::Redo));
        }
        // A shortcut also matches with Shift held, so those that want Shift go first.
        bound.sort_by_key(|(_, keys)| !keys.modifiers.shift);
        ctx.input_mut(|input| {
            bound
                .into_iter()
                .find(|(_, keys)| input.consume_shortcut(keys))
        })
        .map(|(command, _)| command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_shortcut_or_a_label() {
        let all: Vec<_> = Command::all().collect();
        for (at, a) in all.iter().enumerate() {
            for b in &all[..at] {
                assert!(
                    a.label() != b.label()
                        && (a.shortcut().is_none() || a.shortcut() != b.shortcut()),
                    "{a:?} and {b:?}"
                );
            }
        }
    }
}
