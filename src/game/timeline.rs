//! The actions of a game that is being playtested, and the place in them that is on show.
//!
//! They are kept by room, each with the state that it began from. An edit or a rewind plays only
//! one room again, so a run outlives changes to the numbers that its earlier rooms were played
//! with.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Line;
use super::replay::Playback;
use super::script::{Command, Scripted};
use crate::engine::{Refusal, Seed};
use crate::table::diff::Renaming;

/// Rewinding keeps the later actions, until another is taken in their place.
#[derive(Clone, Serialize, Deserialize)]
pub struct Timeline {
    seed: Seed,
    /// There is at least one.
    #[serde(deserialize_with = "at_least_one")]
    rooms: Vec<RoomPlay>,
    /// How many actions the user wants taken. An edit may cut a room shorter, and undoing it brings
    /// the rest back.
    wanted: usize,
}

/// What was done in one room. A game without rooms is all one.
#[derive(Clone, Default, Serialize, Deserialize)]
struct RoomPlay {
    /// `None` for the start of the game.
    start: Option<Json>,
    commands: Vec<Command>,
    /// For as many of the commands as were possible when it was last played.
    #[serde(default)]
    captions: Vec<String>,
    /// Why the next after those was not.
    #[serde(skip)]
    refusal: Option<Refusal>,
    /// Each line with the number of this room's actions that had been taken once it happened.
    #[serde(skip)]
    log: Vec<(usize, Line)>,
}

fn at_least_one<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<RoomPlay>, D::Error> {
    let rooms = Vec::deserialize(deserializer)?;
    if rooms.is_empty() {
        Err(serde::de::Error::invalid_length(0, &"a room"))
    } else {
        Ok(rooms)
    }
}

/// Where the room on show began, and the actions that have been taken since.
pub struct RoomActions<'a> {
    /// The number of actions before it.
    pub offset: usize,
    pub start: Option<&'a Json>,
    pub commands: &'a [Command],
}

impl Timeline {
    /// `commands` from `start`, or else from the start of the game, with `wanted` of them taken.
    pub fn new(seed: Seed, start: Option<Json>, commands: Vec<Command>, wanted: usize) -> Self {
        Self {
            seed,
            wanted: wanted.min(commands.len()),
            rooms: vec![RoomPlay {
                start,
                commands,
                ..RoomPlay::default()
            }],
        }
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Each room, with the number of actions before it.
    fn numbered(&self) -> impl Iterator<Item = (usize, &RoomPlay)> {
        self.rooms.iter().scan(0, |before, room| {
            *before += room.commands.len();
            Some((*before - room.commands.len(), room))
        })
    }

    /// The place of the room on show, and the number of actions before it.
    fn current(&self) -> (usize, usize) {
        let reached = self
            .numbered()
            .take_while(|(offset, _)| *offset <= self.wanted)
            .enumerate()
            .last();
        reached.map_or((0, 0), |(at, (offset, _))| (at, offset))
    }

    pub fn taken(&self) -> usize {
        let (at, offset) = self.current();
        let room = &self.rooms[at];
        self.wanted
            .min(offset + room.captions.len().min(room.commands.len()))
    }

    /// How many actions there are, possible or not.
    pub fn recorded(&self) -> usize {
        self.rooms.iter().map(|room| room.commands.len()).sum()
    }

    /// The furthest that the game can be taken.
    pub fn reach(&self) -> usize {
        self.numbered()
            .last()
            .map_or(0, |(offset, room)| offset + room.captions.len())
    }

    /// The place that a step forward leads to. It passes over what an earlier room can no longer
    /// do.
    pub fn next(&self) -> Option<usize> {
        let (at, offset) = self.current();
        let room = &self.rooms[at];
        if self.taken() < offset + room.captions.len() {
            return Some(self.taken() + 1);
        }
        (at + 1 < self.rooms.len()).then_some(offset + room.commands.len())
    }

    /// The first action of the room on show that is no longer possible, by its number, and why.
    pub fn obstacle(&self) -> Option<(usize, &Refusal)> {
        let (at, offset) = self.current();
        let room = &self.rooms[at];
        room.refusal
            .as_ref()
            .map(|refusal| (offset + room.captions.len() + 1, refusal))
    }

    /// Whether the game stands short of where the user wants it.
    pub fn is_cut_short(&self) -> bool {
        self.taken() < self.wanted
    }

    /// Whether an edit leaves earlier rooms as they were.
    pub fn keeps_earlier_rooms(&self) -> bool {
        self.current().0 > 0
    }

    /// A few words for every action. One that is no longer possible shows as its command.
    pub fn captions(&self) -> impl Iterator<Item = String> {
        self.rooms.iter().flat_map(|room| {
            let impossible = room.commands.iter().skip(room.captions.len());
            room.captions
                .iter()
                .cloned()
                .chain(impossible.map(|command| {
                    format!(
                        "Not possible: {}",
                        super::scenario::in_one_line(std::slice::from_ref(command))
                    )
                }))
        })
    }

    /// The log up to the place on show, each line with the number of actions before it.
    pub fn log(&self) -> impl Iterator<Item = (usize, &Line)> {
        let taken = self.taken();
        let lines = self.numbered().flat_map(|(offset, room)| {
            room.log.iter().map(move |(nth, line)| (offset + nth, line))
        });
        lines.filter(move |(action, _)| *action <= taken)
    }

    pub fn stretch(&self) -> RoomActions<'_> {
        let (at, offset) = self.current();
        let room = &self.rooms[at];
        RoomActions {
            offset,
            start: room.start.as_ref(),
            commands: &room.commands[..self.taken() - offset],
        }
    }

    /// Every action of the room on show, taken or not.
    pub fn commands_of_the_room(&self) -> &[Command] {
        &self.rooms[self.current().0].commands
    }

    pub fn go_to(&mut self, actions: usize) {
        self.wanted = actions.min(self.reach());
    }

    /// Forgets where the rooms began, so that all of them are played again.
    pub fn join_rooms(&mut self) {
        let commands = self
            .rooms
            .iter()
            .flat_map(|room| room.commands.clone())
            .collect();
        *self = Self::new(self.seed, self.rooms[0].start.take(), commands, self.wanted);
    }

    pub fn follow<G: Scripted>(&mut self, renaming: &Renaming) {
        for room in &mut self.rooms {
            for command in room.commands.iter_mut() {
                command.follow(renaming);
            }
            if let Some(start) = &mut room.start {
                G::follow_in_save(start, renaming);
            }
        }
    }

    /// Adds an action that has just been taken and has led to `state`, in the place of any later
    /// ones.
    pub fn record<G: Scripted>(
        &mut self,
        game: &G,
        state: &G::State,
        command: Command,
        caption: String,
        lines: Vec<Line>,
    ) {
        let (at, offset) = self.current();
        let taken = self.taken() - offset;
        self.rooms.truncate(at + 1);
        let room = &mut self.rooms[at];
        room.commands.splice(taken.., [command]);
        room.captions.splice(taken.., [caption]);
        room.log.retain(|(nth, _)| *nth <= taken);
        room.log
            .extend(lines.into_iter().map(|line| (taken + 1, line)));
        room.refusal = None;
        self.wanted = offset + taken + 1;
        if G::is_between_rooms(state) {
            self.rooms.push(RoomPlay {
                start: game.save(state),
                ..RoomPlay::default()
            });
        }
    }

    /// Plays the rooms again, as a timeline that has just been read needs.
    pub fn play_all<G: Scripted>(&mut self, game: &G) -> Result<G::State, Refusal> {
        for at in 0..self.rooms.len() - 1 {
            // A room that was kept with its story is not told again with numbers that came later.
            if !self.rooms[at].captions.is_empty() {
                continue;
            }
            // An earlier room may need a row that is gone. That matters only if the user goes back
            // to it.
            if let Err(refusal) = self.play_room(game, at) {
                self.rooms[at].refusal = Some(refusal);
            }
        }
        self.play_from(game, self.rooms.len() - 1)?;
        self.play_again(game)
    }

    /// Plays the room on show again, and returns the state at the place that is wanted.
    pub fn play_again<G: Scripted>(&mut self, game: &G) -> Result<G::State, Refusal> {
        self.play_from(game, self.current().0)?;
        let RoomActions {
            start, commands, ..
        } = self.stretch();
        Ok(Playback::from(game, self.seed, start, commands)?.state)
    }

    /// Plays a room, and any that are split off it on the way.
    fn play_from<G: Scripted>(&mut self, game: &G, mut at: usize) -> Result<(), Refusal> {
        while self.play_room(game, at)? {
            at += 1;
        }
        Ok(())
    }

    /// The last room is split where it turns out to lead into another. Returns whether it was.
    fn play_room<G: Scripted>(&mut self, game: &G, at: usize) -> Result<bool, Refusal> {
        let is_last = at + 1 == self.rooms.len();
        let room = &mut self.rooms[at];
        let mut playback = Playback::from(game, self.seed, room.start.as_ref(), &[])?;
        let mut next = None;
        for (nth, command) in room.commands.iter().enumerate() {
            playback.take_all(game, std::slice::from_ref(command));
            if playback.refusal.is_some() {
                break;
            }
            if is_last && G::is_between_rooms(&playback.state) {
                let commands = room.commands.split_off(nth + 1);
                next = Some(RoomPlay {
                    start: game.save(&playback.state),
                    commands,
                    ..RoomPlay::default()
                });
                break;
            }
        }
        room.captions = playback.captions;
        room.refusal = playback.refusal;
        room.log = playback.log;
        let is_split = next.is_some();
        self.rooms.extend(next);
        Ok(is_split)
    }

    /// The longest stretch that leads to `state` on the content as it is now. It begins with the
    /// game, unless an edit has changed how an earlier room would go.
    pub fn longest_replay<G: Scripted>(
        &self,
        game: &G,
        state: &G::State,
    ) -> (Option<Json>, Vec<Command>) {
        let (last, _) = self.current();
        let stretch = self.stretch();
        for first in 0..last {
            let earlier = self.rooms[first..last]
                .iter()
                .flat_map(|room| &room.commands);
            let commands: Vec<_> = earlier.chain(stretch.commands).cloned().collect();
            let start = &self.rooms[first].start;
            let arrives = |playback: Playback<G>| {
                playback.refusal.is_none() && game.save(&playback.state) == game.save(state)
            };
            if Playback::from(game, self.seed, start.as_ref(), &commands).is_ok_and(arrives) {
                return (start.clone(), commands);
            }
        }
        (stretch.start.cloned(), stretch.commands.to_vec())
    }
}
