//! The ends of the commands' help.

pub const ALL: &str = "\
Examples:
  fragmind play                          A deathmatch on the built-in map
  fragmind play aggressor --bots 8       One on a map from OpenArena's .pk3 files
  fragmind view                          Watch one in the browser, and join in
  fragmind join localhost --fill 6       Keep six players on a server
  fragmind audit mymap.map               Which pickups can a bot walk to?

Environment:
  FRAGMIND_CACHE                         Where navigation and downloaded maps are kept
  FRAGMIND_CACHE_LIMIT                   How much is kept there, such as 500MB [default: 1GiB]
  NO_COLOR                               Plain text, even on a terminal

The exit status is 0 when done, 1 on failure and 2 for wrong usage.";

pub const PLAY: &str = "\
Examples:
  fragmind play --bots 8 --skill expert
  fragmind play village --brain musketeer --bots 24
  fragmind play mymap.map --minutes 60 --report mymap.html";

pub const VIEW: &str = "\
Examples:
  fragmind view labs --brain grave
  fragmind view match.rec";

pub const REPORT: &str = "\
Examples:
  fragmind report mymap.map
  fragmind report mymap.map --compare old/mymap.map --output changes.html";

pub const JOIN: &str = "\
Examples:
  fragmind join 127.0.0.1:27960 --bots 4 --skill hard
  fragmind join 127.0.0.1:27500 --game quakeworld --fill 6
  fragmind join localhost:27960 localhost:27500 --fill 6 --roster bots.toml --control bots.sock";

pub const CONTROL: &str = "\
Examples:
  fragmind control bots.sock status --json
  fragmind control bots.sock --server localhost:27960 bot_add Bob
  fragmind control bots.sock reload";

pub const TOURNAMENT: &str = "\
Example:
  fragmind tournament --brains tactician --skills easy,normal,hard,expert";

pub const NAV: &str = "\
Example:
  fragmind nav cistern --plan cistern.svg";

pub const AUDIT: &str = "\
Example:
  fragmind audit cistern --plan reach.svg";

pub const LINT: &str = "\
Example:
  fragmind lint mymap.bsp --waypoints mymap.waypoints";

pub const CONVERT: &str = "\
Example:
  fragmind convert training.gbw training.waypoints";

pub const INSPECT: &str = "\
Example:
  fragmind inspect cistern --json";

pub const MAPS: &str = "\
Example:
  fragmind maps --data ~/quake";

pub const CACHE: &str = "\
Examples:
  fragmind cache
  fragmind cache clear";

pub const FGD: &str = "\
Example:
  fragmind fgd trenchbroom > fragmind.fgd";

pub const COMPLETIONS: &str = "\
Example:
  fragmind completions bash > ~/.local/share/bash-completion/completions/fragmind";

pub const MAN: &str = "\
Example:
  fragmind man > ~/.local/share/man/man1/fragmind.1";
