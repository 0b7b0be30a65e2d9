-- The gun's two portals. A level has at most one of each, and each is linked to the other as soon as both exist.
local pair = {
    colors = { blue_portal = vec(0.2, 0.6, 1), orange_portal = vec(1, 0.55, 0.12) },
    partners = { blue_portal = "orange_portal", orange_portal = "blue_portal" },
}

---@param prefab string
---@return Entity?
function pair.find(prefab)
    for _, portal in ipairs(level.all(prefab)) do
        if portal.enabled then return portal end
    end
end

---Tells the crosshair which are placed.
function pair.show()
    for prefab in pairs(pair.colors) do ui.set(prefab, pair.find(prefab) and true) end
end

---@param prefab string
---@param from vec
---@param direction vec
---@return boolean? placed Nil if that portal is fixed.
---@return vec? ending Where the shot ended.
function pair.shoot(prefab, from, direction)
    local existing = pair.find(prefab)
    if existing and existing.fixed then return end
    local portal = existing or level.spawn(prefab, { enabled = false })
    local placed, ending = space.place_portal(portal, from, direction)
    if placed then
        portal:settle()
    elseif not existing then
        portal:destroy()
    end
    return placed, ending
end

return pair
