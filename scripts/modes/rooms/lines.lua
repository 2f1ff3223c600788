-- What the golden door says to whoever opens it.
---@type string[]
return {
  "You remembered. The Randys never had that to lose.",
  "Every wrong door was a right one, ruled out.",
  "Somewhere behind you, a Randy is trying the same door again.",
  "Luck has all day. You had a plan.",
  "The house has one way through, and now it has one guest who knows it.",
  "A dead end is a room that has told you everything.",
  "Heavy pockets, light feet.",
  "Chance gets there in the end. You got there in the middle.",
  "The door was golden all along; the stones only prove that you looked.",
  "Going back is not losing ground if you know what the ground was.",
  "Outside there are no doors at all. It takes some getting used to.",
  "The Randys send their regards, in no particular direction.",
}
