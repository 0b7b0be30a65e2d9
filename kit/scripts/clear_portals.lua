---Takes away the gun's portals, but for those that are fixed.
return function()
    for _, prefab in ipairs({ "blue_portal", "orange_portal" }) do
        for _, portal in ipairs(level.all(prefab)) do portal:clear() end
    end
end
