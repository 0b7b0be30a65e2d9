---Starts a game in a closed hall, 20 m square and 10 m high, whose floor is at 0. The player holds the portal gun.
---@param blocks? string
return function(blocks)
    local scene = "Player 0 0 0\n"
    for name, box in pairs {
        floor = "22 1 22\nPosition 0 -0.5 0", ceiling = "22 1 22\nPosition 0 10.5 0",
        north = "22 12 1\nPosition 0 5 -10.5", south = "22 12 1\nPosition 0 5 10.5",
        east = "1 12 22\nPosition 10.5 5 0", west = "1 12 22\nPosition -10.5 5 0",
    } do
        scene = scene .. "Box\nName " .. name .. "\nSize " .. box .. "\n"
    end
    test.scene(scene .. (blocks or ""))
    player:give("portal_gun")
    player:tuning("fall_damage", 0)
    test.step()
end
