cmake_minimum_required(VERSION 3.20)
project(Rod CXX)

add_library(rod OBJECT src/rod.cpp src/fill.cpp)
