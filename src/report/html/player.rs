//! The player's empty parts, which the script fills.

use maud::{Markup, html};

const SPEEDS: [&str; 6] = ["0.1", "0.25", "0.5", "1", "2", "4"];
const KEYS: [(&str, &str); 6] = [
    ("Space", "play"),
    (", .", "step"),
    ("[ ]", "speed"),
    ("N", "next contact"),
    ("Arrows", "move in a table"),
    ("Enter", "watch"),
];

pub fn player() -> Markup {
    html! {
        section #player aria-label="Player" {
            div.titles aria-live="polite" { p.warning #missing hidden {} h2 #title {} p.note #caption {} }
            div.views {
                canvas #above role="img" aria-label="The fight from above" {}
                canvas #side role="img" aria-label="The fight from the side" {}
            }
            div.meter {
                canvas #meter role="img" aria-label="The frame meter" {}
                input #scrub type="range" aria-label="Tick" step="1";
            }
            div.controls {
                button #back type="button" aria-label="Step back" title="Step back" { "‹" }
                button #play type="button" { "Play" }
                button #forward type="button" aria-label="Step forward" title="Step forward" { "›" }
                button #next type="button" aria-label="Next contact" title="Next contact" { "»" }
                select #speed aria-label="Speed" {
                    @for speed in SPEEDS { option value=(speed) selected[speed == "1"] { (speed) "×" } }
                }
                span.note #tick {}
                button #download type="button" title="Download this fight as a script" { "Download" }
            }
            details #more open {
                summary { "Bars, receipt and events" }
                div.readout {
                    div {
                        label.note #following { "Follow " select #follow {} }
                        div #bars {}
                        h3 { "Receipt " span #receipt-of {} }
                        dl #receipt {}
                    }
                    div {
                        h3 { label for="events" { "Events" } }
                        input #filter type="search" aria-label="Filter the events" placeholder="Filter, as in: death red3";
                        select #events size="7" {}
                        p.note #thinned {}
                        p.note.keys { @for (key, action) in KEYS { span { kbd { (key) } " " (action) } " " } }
                    }
                }
            }
        }
    }
}
