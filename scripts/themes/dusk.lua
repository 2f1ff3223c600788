-- The usual look. It is the first theme, so any other takes from it whatever it leaves out.
-- Each colour that text is written in has at least 4.5:1 contrast on `panel` and `well`.
define.theme("dusk", {
  background = "#11141f",
  panel = "#1c2133",
  well = "#2d344e",
  text = "#f2f0e8",
  faint = "#a9b2d0",
  ink = "#1d1530",
  player = "#ffd21f",
  rival = "#b994ff",
  good = "#3ed47a",
  fair = "#f4c542",
  bad = "#ff857b",
  info = "#4fd8ff",
  alert = "#e01b3c",
  margin = 12,
  radius = 10,
  logo = "assets/logo.svg",
  backdrop = "backdrop",
  move_sound = "menu_move",
  choose_sound = "menu_choose",
})
