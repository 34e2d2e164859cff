// What the C++ peers share. Their input is lists of points, each led by its length.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

struct Point {
    float x, y, z;
};

inline std::vector<Point> read_points() {
    size_t count = 0;
    if (std::scanf("%zu", &count) != 1) std::exit(2);
    std::vector<Point> points(count);
    for (Point& point : points) {
        if (std::scanf("%f %f %f", &point.x, &point.y, &point.z) != 3) std::exit(2);
    }
    return points;
}

// The least of five passes, in seconds.
template <class Work>
double best_time(Work work) {
    double best = 1e9;
    for (int pass = 0; pass < 5; pass++) {
        auto began = std::chrono::steady_clock::now();
        work();
        best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    }
    return best;
}
