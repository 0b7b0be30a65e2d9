local sight = {}

local FOG = 19 -- Metres, beyond which nothing can be made out.

---@return boolean
function sight.light_is_on()
    for _, held in ipairs(player.eye.children) do
        if held.prefab == "flashlight" then return held.lit end
    end
    return false
end

---Whether any of a standing figure is in plain view.
---@param figure Entity
---@param degrees number How far from the middle of the view it may be.
---@return boolean
function sight.sees(figure, degrees)
    local eye = player.eye.world_position
    for _, spot in ipairs({ vec(0, 1.8, 0), vec(-0.3, 1.2, 0), vec(0.3, 1.2, 0), vec(0, 0.5, 0) }) do
        local point = figure:to_world(spot)
        local ahead = (point - eye):unit():dot(player.eye.forward) > math.cos(math.rad(degrees))
        if ahead and eye:distance(point) < FOG and space.clear(eye, point) then return true end
    end
    return false
end

return sight
