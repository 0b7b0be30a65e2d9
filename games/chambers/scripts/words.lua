-- All that the keeper says. Line N of a speech is recorded as voice/NAMEN.ogg.
local words = {}

words.landing = {
    "You will be the new keeper. Good. The lamp is out, and the mail boat is due at dark.",
    "My knees stay up here, so you have seven halls to cross alone. Take the tool from the stand.",
}
words.landing_tool = {
    "It opens a blue door in white chalk, and in nothing else. The orange one has been stuck there for years.",
}
words.landing_across = {
    "Dry feet. Now mind, a door works both ways.",
}
words.landing_hint = {
    "The orange door stays put. Move the blue one to where you want to be, and walk into the orange.",
}

words.counterweight = {
    "Both colours are yours from here. A weight on the plate sends the hoist up.",
    "It was built for two keepers. The other one married.",
}
words.counterweight_hint = {
    "Be on the hoist before the weight lands. Have you looked at the roof over that plate?",
}
words.counterweight_done = {
    "Forty years I threw it and ran.",
}

words.spark = {
    "That is a live spark. The cup on the far wall wants it, and you do not.",
}
words.spark_hint = {
    "A spark comes off brass like a ball off a cushion. Start at the cup, and follow its road backwards.",
}
words.spark_done = {
    "Caught. And there is my kettle going again.",
}

words.drop = {
    "The sea took the bridge in the winter. It left us the height, and a fall is only a run that points down.",
}
words.drop_hint = {
    "Get up on the gallery. One door in the floor below you, one high over the way you came in. Then step off.",
}
words.drop_done = {
    "I had my eyes shut. Was it good?",
}

words.beam = {
    "The gate stays open while the beam is on the lens, and not a moment longer.",
}
words.beam_hint = {
    "You and the beam can share a door. Follow it through, and then move only the far end.",
}
words.beam_done = {
    "So it opens. I did wonder.",
}

words.watch = {
    "The sentries were put in against smugglers. Nobody has told them about you.",
    "They cannot turn round, and they cannot get up. I know how they feel.",
}
words.watch_hint = {
    "No, there is no cube for that plate. But a sentry weighs much the same, and has nothing else to do.",
}
words.watch_done = {
    "That is the first useful work he has done.",
}

words.green = {
    "Green glass lets in a green spark, and a spark turns green by going through a cube.",
    "The cube is in the store. The violet curtain is there to keep it so.",
}
words.green_hint = {
    "Shoot between the bars to get the cube out. Then stand it on the pedestal, in the spark's road.",
}
words.green_done = {
    "There. One gate. The cube has another job to do before you leave.",
}

words.lantern = {
    "There she is, and there are the boat's lights. We have not long.",
    "Feed the cup, and put the beam in the tower's eye. The last cube is out on the stack, I am sorry to say.",
}
words.lantern_hint = {
    "Send the spark out through the cube. It will come back green, and by then you can have moved the other door.",
}
words.lantern_beam = {
    "The beam is live. Now the tower.",
}
words.lantern_done = {
    "Oh, look at that. Look at her go.",
    "The boat has seen it. She is coming round. Come up, keeper. The tea is made.",
}

words.death = {
    "Up you get. It happened to me most weeks.",
    "I will leave that out of the log.",
    "Again, and with less of that.",
}

return words
