-- The game's own script. It is the player's, and goes with them from level to level.
local Game = {}

function Game:start()
    game.state.gems = 0
    ui.objective("Find the gem", level.find("gem"))
end

-- The scene wires the gem's `collect` event to this.
function Game:found_gem()
    game.state.gems = game.state.gems + 1
    ui.objective("Leave by the arch", level.find("way out"))
end

return Game
