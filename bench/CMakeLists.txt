# The peer is Bullet at its fastest, in single precision. It is linked first, so that its symbols are the ones found.
pkg_check_modules(bullet32 REQUIRED IMPORTED_TARGET bullet)

add_executable(firsthand-bench-physics physics/main.cpp physics/course.cpp physics/firsthand.cpp physics/bullet.cpp)
target_link_libraries(firsthand-bench-physics PRIVATE PkgConfig::bullet32 firsthand_assets firsthand_physics)

add_executable(firsthand-bench-scripts scripts/main.cpp)
target_link_libraries(firsthand-bench-scripts PRIVATE firsthand_app)

add_executable(firsthand-bench-edits edits/main.cpp)
target_link_libraries(firsthand-bench-edits PRIVATE firsthand_app)
