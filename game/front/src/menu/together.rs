//! Hosting and joining from the menus.

use super::acts::{Act, stepped};
use super::{Fact, Page, Row, Screen, Value};
use crate::input::{Devices, ESCAPE};
use crate::{Front, Order, Stage};
use rookery_content::text::is_unprintable;
use rookery_content::tuning::PlayerSide;
use rookery_host::net::{DEFAULT_PORT, Invitation, MOST_NAME_LETTERS, MOST_SEATS, Meeting, Ticket};
use rookery_link::company::Company;

const EVERY_ADDRESS: &str = "0.0.0.0";
const MOST_LETTERS: usize = 64;
const SIDES: [(&str, Option<PlayerSide>); 3] =
    [("Any", None), ("Helicopters", Some(PlayerSide::Helicopters)), ("Invader", Some(PlayerSide::Invader))];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Address,
    Code,
    Name,
}

#[derive(Clone, Copy)]
pub enum Arrangement {
    Reach,
    Seats,
    Side,
    Join,
}

#[derive(Default)]
pub struct Plans {
    invitation: Invitation,
    ticket: Ticket,
    /// It has been asked for, and not yet answered.
    pub pending: Option<Meeting>,
    was_a_guest: bool,
}

impl Field {
    fn label(self) -> &'static str {
        ["Address", "Code", "Your name"][self as usize]
    }

    fn of(self, ticket: &Ticket) -> &str {
        [&ticket.address, &ticket.code, &ticket.name][self as usize]
    }
}

/// The last letters, which are the ones being typed.
fn tail(text: &str, letters: usize) -> String {
    text.chars().skip(text.chars().count().saturating_sub(letters)).collect()
}

pub(super) fn roster(company: &Company) -> Vec<Fact> {
    let place = match company.address.strip_prefix(EVERY_ADDRESS) {
        Some(port) => format!("this machine's{port}"),
        None => company.address.clone(),
    };
    let seats = company.seats.iter().map(|sitter| {
        let delay = sitter.line.map(|line| format!(", {:.0} ms", line.delay_ms)).unwrap_or_default();
        Fact::Figure(if sitter.is_the_invader { "Invader" } else { "Pilot" }, sitter.pilot() + &delay)
    });
    let code = company.code.iter().map(|code| Fact::Figure("Code", code.clone()));
    [Fact::Figure("Address", place)]
        .into_iter()
        .chain(code)
        .chain([Fact::Heading("Seats")])
        .chain(seats)
        .collect()
}

impl Front {
    pub(super) fn together_page(&self) -> Page {
        let rows = [
            Row::new("Host", Act::Open(Screen::Host)).about("Start a match that others can join."),
            Row::new("Join", Act::Open(Screen::Join)).about("You need its address and its code."),
            Row::new("Back", Act::Back),
        ];
        Page::new("Play together", format!("Up to {MOST_SEATS} players. Bots fill the empty seats."), rows)
    }

    pub(super) fn host_page(&self) -> Page {
        let Invitation { address, seats, .. } = &self.menus.plans.invitation;
        let choice =
            |label, what, value: String| Row::new(label, Act::Arrange(what)).showing(Value::Choice(value));
        let reach = if address == EVERY_ADDRESS { "The network" } else { "This machine" };
        let rows = [
            Row::new("Pick a level", Act::Open(Screen::Levels)),
            choice("Open to", Arrangement::Reach, reach.into())
                .about(format!("It listens on UDP port {DEFAULT_PORT}. Nobody gets in without the code.")),
            choice("Seats", Arrangement::Seats, seats.to_string()).about("Yours included."),
            Row::new("Back", Act::Back),
        ];
        Page::new("Host", "", rows)
    }

    pub(super) fn join_page(&self) -> Page {
        let ticket = &self.menus.plans.ticket;
        let fields = [Field::Address, Field::Code, Field::Name].map(|field| {
            Row::new(field.label(), Act::Open(Screen::Typing(field)))
                .showing(Value::Note(tail(field.of(ticket), 21)))
        });
        let side = SIDES.iter().find(|side| side.1 == ticket.side).map_or("", |side| side.0);
        let is_ready = !ticket.address.is_empty() && !ticket.code.is_empty();
        let rows = [
            Row::new("Side", Act::Arrange(Arrangement::Side)).showing(Value::Choice(side.into())),
            Row::new("Join", Act::Arrange(Arrangement::Join)).only_if(is_ready).about(if is_ready {
                ""
            } else {
                "It needs an address and a code."
            }),
            Row::new("Back", Act::Back),
        ];
        Page::new("Join", "The host's pause menu shows both.", fields.into_iter().chain(rows))
    }

    pub(super) fn typing_page(&self, field: Field) -> Page {
        let typed = field.of(&self.menus.plans.ticket);
        Page::new(field.label(), format!("> {typed}_\n\nType it, and press Enter."), [])
    }

    pub(super) fn type_into(&mut self, field: Field, devices: &Devices) {
        let Ticket { address, code, name, .. } = &mut self.menus.plans.ticket;
        let (text, most) = match field {
            Field::Address => (address, MOST_LETTERS),
            Field::Code => (code, MOST_LETTERS),
            Field::Name => (name, MOST_NAME_LETTERS),
        };
        for letter in devices.typed.chars() {
            match letter {
                '\u{8}' => drop(text.pop()),
                _ if is_unprintable(letter) || text.chars().count() >= most => {}
                _ => text.push(letter),
            }
        }
        if ["Enter", "NumpadEnter", ESCAPE, "PadA", "PadB"].iter().any(|button| devices.was_pressed(button)) {
            self.pop();
        }
    }

    pub(super) fn arrange(&mut self, what: Arrangement, by: i32) {
        let Plans { invitation, ticket, .. } = &mut self.menus.plans;
        match what {
            Arrangement::Reach if invitation.address == EVERY_ADDRESS => {
                invitation.address = Invitation::default().address
            }
            Arrangement::Reach => invitation.address = EVERY_ADDRESS.into(),
            Arrangement::Seats => invitation.seats = 2 + stepped(invitation.seats - 2, by, MOST_SEATS - 1),
            Arrangement::Side => {
                let index = SIDES.iter().position(|side| side.1 == ticket.side).unwrap_or(0);
                ticket.side = SIDES[stepped(index, by, SIDES.len())].1;
            }
            Arrangement::Join => {
                let ticket = ticket.clone();
                self.meet(Meeting::Join(ticket))
            }
        }
    }

    pub(crate) fn is_setting_up_a_match(&self) -> bool {
        self.menus.stack.iter().any(|sheaf| sheaf.screen == Screen::Host)
    }

    pub(crate) fn invite(&mut self) {
        self.meet(Meeting::Host(self.menus.plans.invitation.clone()));
    }

    fn meet(&mut self, meeting: Meeting) {
        self.orders.push(Order::Meet(meeting.clone().into()));
        self.menus.plans.pending = Some(meeting);
    }

    /// The answer to [`Order::Meet`], with a stage from after it.
    pub(crate) fn have_met(&mut self, meeting: &Meeting, reply: Result<(), String>, stage: &Stage) {
        match (reply, meeting) {
            (Err(text), _) => self.open(Screen::Notice { title: "No match", text }, stage),
            (Ok(()), Meeting::Host(_)) => {
                self.menus.close();
                self.open(Screen::Pause, stage);
                self.menus.has_paused = true;
            }
            (Ok(()), _) => self.menus.close(),
        }
    }

    pub(crate) fn watch_the_company(&mut self, stage: &Stage) {
        let picture = &stage.picture;
        let was_a_guest = std::mem::replace(&mut self.menus.plans.was_a_guest, picture.is_a_guests());
        if let Some(why) = picture.parting.as_ref().filter(|_| was_a_guest) {
            self.menus.close();
            self.open(Screen::Title, stage);
            self.open(Screen::Notice { title: "The match is over", text: why.clone() }, stage);
        }
    }
}
