---Starts a game on a floor whose top is at 0, with the player at the origin looking along -Z.
---@param blocks? string
return function(blocks)
    test.scene("Player 0 0 0\nBox\nName floor\nSize 100 1 100\nPosition 0 -0.5 0\n" .. (blocks or ""))
end
