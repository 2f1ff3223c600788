-- Blue against orange in place of green against red, and terrain that differs in lightness.
define.theme("colour_blind", {
  title = "Colour-blind",
  good = "#62b8ff",
  fair = "#f0e442",
  bad = "#ff9d3c",
  info = "#d9f1ff",
  rival = "#e9a3cf",
  alert = "#a33c00",
  terrain = { ["base:mud"] = "#3f3426", ["base:ice"] = "#7cc4ff", ["lava:lava"] = "#e08a00" },
})
