# What `settings.yaml` may hold at its top level, beside the settings of `base`. The screen is made from this too.

text_size: { title: Text size, default: 1, min: 1, max: 2, step: 0.25, about: Large text leaves out the side panels; the pause menu has their actions. }
fullscreen: { title: Fullscreen, default: false, about: F11 does the same. }
theme: { title: Theme, type: text, about: The colours of everything. Mods can add more. }
reduced_motion: { title: Reduced motion, default: false, about: "No shake, particles, swaying ground or moving backdrop." }
shake: { title: Screen shake, default: 1, min: 0, max: 1, about: How hard hits and blasts move the view. }
flash: { title: Flashes, default: 1, min: 0, max: 1, about: How bright shots and hits are. }
game_speed: { title: Game speed, default: 1, min: 0.3, max: 1.5, about: "Clocks slow down with everything else, so scores are not affected." }
volume: { title: Volume, default: 1, min: 0, max: 1, about: All sound. Every warning is also drawn. }
effects_volume: { title: Effects, default: 1, min: 0, max: 1, about: The sounds of play. }
menu_volume: { title: Menus, default: 0.6, min: 0, max: 1, about: The sounds of these screens. }
