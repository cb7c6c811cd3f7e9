cmake_minimum_required(VERSION 3.16)
project(box_game C)

find_package(fragmind REQUIRED)
add_executable(box_game game.c boxes.c)
target_link_libraries(box_game fragmind::static)
