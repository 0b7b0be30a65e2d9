-- Everything that is read or said. A note is a list of paragraphs, and each line is recorded as voice/NAME.ogg.
local words = { notes = {} }

words.lines = {
    came_back = "Nell? Is that you? You came back.",
    no_peeking = "Face the tree, Nell. No peeking.",
    not_looking = "Mother has stopped looking at me. Come down and play.",
    ready = "You are it, Nell. One. Two. Three.",
    so_still = "I kept so still. Why didn't you turn round?",
    did_i_win = "There you are. I never moved, Nell. Not once. Can we go in now?",
}

words.notes.letter = {
    title = "Pinned to the signpost",
    "Nell,",
    "If they have sent for you then I am dead, and nobody is watching her.",
    "I never asked you what happened in the wood. I am asking you now to finish it.",
    "The fog will be down. I have hung bottles along the lane. Follow the sound of them, and keep your light on.",
    "Mother",
}

words.notes.poster = {
    title = "Missing",
    "ADA WICK, aged seven. Red coat, black shoes.",
    "Last seen at dusk on the 9th of November, playing Statues with her sister by the old oak.",
    "Her sister says that she counted, and when she turned round Ada was gone.",
    "Under this, in pencil: Is that what happened, Nell?",
}

words.notes.door = {
    title = "Pinned to the porch",
    "I keep it locked now, though not to keep anything out.",
    "The key is on the oak, where you used to hide your face and count. Take the track to the left of the house.",
    "You will hear the swing. It has not stopped in thirty years.",
}

words.notes.diary = {
    title = "Mother's diary",
    "12 November. She came home! I found her at the gate on one leg, with her arms out. She will not speak, or "
        .. "blink. I turned to fetch a blanket and she was in the hall.",
    "20 November. She is still playing. I have sent Nell away to school and told nobody.",
    "March. She is growing, but not as children do. I have walked her down to the cellar. The key is in the girls' "
        .. "music chest.",
}

words.notes.rules = {
    title = "In a child's capitals",
    "STATUES. RULES BY NELL.",
    "1. IT faces the tree. The others creep up.",
    "2. When IT looks at you, you must not move.",
    "3. Looking in the dark does not count.",
    "4. If you touch IT, IT is out.",
    "5. Nobody can stop playing until the bell rings three times. NOT EVEN IF YOU CRY, ADA.",
}

words.notes.rhyme = {
    title = "Father's rhyme for the music chest",
    "Four came home at the end of day.",
    "Owl saw two go by before her.",
    "Fox was hard on the heels of Hare.",
    "Moth came last, when the lamp was lit.",
    "Call them in as they came, my dears, and the lid will lift for you.",
}

words.notes.vigil = {
    title = "Mother's last page",
    "The bell would end the game, and then she would be gone. So I took out its tongue and hung it on the wall "
        .. "behind her, and I have sat here every night and looked at my daughter.",
    "It was not a kindness. Take it to the oak, and ring.",
    "She will want her turn. Keep your light on her, and walk backwards if you must. The gate takes three turns of "
        .. "the wheel. Look behind you after each.",
}

words.notes.confession = {
    title = "Your own writing, never posted",
    "Dear Mother,",
    "I did not turn round. She always won, and I was sick of it. I shouted FREEZE and I walked home with my back to "
        .. "her and ate my supper.",
    "I thought she would give up when it got dark.",
}

return words
