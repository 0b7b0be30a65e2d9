local Game = {}

function Game:start()
    game.state.heard = {}
end

for _, event in ipairs { "press", "ui", "level", "said", "item", "death", "respawn" } do
    Game["on_" .. event] = function(_, first, second)
        table.insert(game.state.heard, ("%s %s %s"):format(event, first, second or "-"))
    end
end

return Game
