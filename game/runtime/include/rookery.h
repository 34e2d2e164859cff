/* Rookery's AI inside your own game. docs/runtime.md is the guide.
 * This file is generated from game/runtime/src/c.
 *
 * A call that fails gives false, NULL or ROOKERY_NOBODY, and rookery_error() says why.
 * Text is UTF-8. A vector is three floats, in metres: Y is up, and -Z is ahead.
 * The library owns all that it points you to, and later releases may add fields at the end of those structs. */

#ifndef ROOKERY_H
#define ROOKERY_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

// In place of an id.
#define ROOKERY_NOBODY 4294967295

// Each says which fields it uses. Pass over any that you do not know.
typedef enum RookeryEventType {
  // `id`: a wave, a summons or the console has brought it in.
  ROOKERY_EVENT_TYPE_SPAWNED,
  // `id`.
  ROOKERY_EVENT_TYPE_DIED,
  // `id`: the console or an edit has taken it out.
  ROOKERY_EVENT_TYPE_REMOVED,
  // `id`, the weapon as `text`, `position`, `velocity`, and the damage as `amount`.
  ROOKERY_EVENT_TYPE_FIRED,
  // The victim as `id`, `by`, and the damage as `amount`.
  ROOKERY_EVENT_TYPE_HIT,
  // `position`, and the radius as `amount`.
  ROOKERY_EVENT_TYPE_BLAST,
  // The sender as `id`, the name as `text`, and `position`.
  ROOKERY_EVENT_TYPE_SIGNAL,
  // `id`, and the line as `text`.
  ROOKERY_EVENT_TYPE_SAID,
  // `id`, the action as `text`, `position` and `values`.
  ROOKERY_EVENT_TYPE_ACTION_BEGAN,
  // `id`, and the action as `text`.
  ROOKERY_EVENT_TYPE_ACTION_STOPPED,
  // `text`, for the developer.
  ROOKERY_EVENT_TYPE_WARNING,
} RookeryEventType;

// What agents cannot see, shoot, fly or walk through.
typedef struct RookeryGeometry RookeryGeometry;

// How a world starts.
typedef struct RookeryOptions RookeryOptions;

// The agents of one scene. One thread may use it at a time.
typedef struct RookeryWorld RookeryWorld;

// An agent, as it wants to be at the end of the last step.
typedef struct RookeryAgent {
  uint32_t id;
  const char *kind;
  // The word that its tree shows, or else `patrolling`, `searching` or `attacking`.
  const char *state;
  // Its middle, or where that is when it stands up.
  float position[3];
  float feet[3];
  float velocity[3];
  float facing[3];
  float radius;
  float height;
  // The share that is left.
  float health;
  // It goes from 0 to 1 while it warns of an attack.
  float warning;
  bool walks;
  bool crouches;
  uint8_t colour[3];
} RookeryAgent;

// Something that happened in the last step.
typedef struct RookeryEvent {
  enum RookeryEventType what;
  uint32_t id;
  uint32_t by;
  // Never NULL.
  const char *text;
  float position[3];
  float velocity[3];
  float amount;
  // Each name and then its value, and NULL after the last.
  const char *const *values;
} RookeryEvent;

// One of Rookery's shots or grenades in the air.
typedef struct RookeryShot {
  float position[3];
  float velocity[3];
  float radius;
  uint8_t colour[3];
} RookeryShot;

// A part of an overlay.
typedef struct RookeryLine {
  float from[3];
  float to[3];
  uint8_t colour[3];
} RookeryLine;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last failed call failed. It lasts until the next one does.
const char *rookery_error(void);

// The last step's agents, from 0 in the order of their ids, and then NULL. Each lasts until the next step.
const struct RookeryAgent *rookery_agent(struct RookeryWorld *world, size_t index);

// Likewise for its events.
const struct RookeryEvent *rookery_event(struct RookeryWorld *world, size_t index);

// Likewise for the shots in the air.
const struct RookeryShot *rookery_shot(struct RookeryWorld *world, size_t index);

// Likewise for the lines of the overlays that are on.
const struct RookeryLine *rookery_overlay_line(struct RookeryWorld *world, size_t index);

// The shipped tuning, with no socket and no file.
struct RookeryOptions *rookery_options_new(void);

// A world does not need its options once it has started.
void rookery_options_free(struct RookeryOptions *options);

// Adds a shipped preset or a preset's file, over those before it. Saving that file changes the running world.
bool rookery_options_add_preset(struct RookeryOptions *options, const char *name_or_path);

// Adds a preset that is packed in your game. Messages call it `name`.
bool rookery_options_add_preset_text(struct RookeryOptions *options, const char *name, const char *yaml);

// The seed of all chance. It is 1 by default.
bool rookery_options_set_seed(struct RookeryOptions *options, uint64_t seed);

// Lets `rookery attach --link NAME` reach the world.
bool rookery_options_set_link(struct RookeryOptions *options, const char *name);

// Writes a recording as the world runs.
bool rookery_options_record_to(struct RookeryOptions *options, const char *path);

// If true, Rookery launches no shot, and your game makes its own from each FIRED event.
bool rookery_options_set_game_fires(struct RookeryOptions *options, bool game_fires);

// Open air.
struct RookeryGeometry *rookery_geometry_new(void);

// A world keeps its own copy.
void rookery_geometry_free(struct RookeryGeometry *geometry);

// Adds `count` triangles of nine floats each, anticlockwise from the front.
bool rookery_geometry_add_triangles(struct RookeryGeometry *geometry, const float *triangles, size_t count);

// Adds a box that never moves. A rotation is a quaternion: X, Y, Z and W.
bool rookery_geometry_add_box(struct RookeryGeometry *geometry,
                              const float *centre,
                              const float *size,
                              const float *rotation);

// Adds a box that rookery_move_obstacle can move.
bool rookery_geometry_add_obstacle(struct RookeryGeometry *geometry,
                                   const char *name,
                                   const float *centre,
                                   const float *size,
                                   const float *rotation);

// Adds a ball in which waves and the console's spawns appear.
bool rookery_geometry_add_spawn_zone(struct RookeryGeometry *geometry,
                                     const char *name,
                                     const float *centre,
                                     float radius);

// Adds a round of `count` points to patrol.
bool rookery_geometry_add_route(struct RookeryGeometry *geometry,
                                const char *name,
                                const float *points,
                                size_t count);

// Makes the bounds take in a place that may be far from any triangle. No agent leaves the bounds.
bool rookery_geometry_include(struct RookeryGeometry *geometry, const float *position);

// Sets `max_slope`, `max_step`, `margin` or `voxel`.
bool rookery_geometry_set(struct RookeryGeometry *geometry, const char *key, float value);

// Builds the flyers' navigation before it returns. `options` may be NULL.
struct RookeryWorld *rookery_world_new(const struct RookeryOptions *options,
                                       const struct RookeryGeometry *geometry);

// It ends the link and the recording.
void rookery_world_free(struct RookeryWorld *world);

// Moves time on, at any rate. Call it with 0 while your game is paused, so that the console is still answered.
bool rookery_step(struct RookeryWorld *world,
                  float seconds);

// Whether the console has paused the world, or is looking at its past. Your game should wait too.
bool rookery_is_waiting(struct RookeryWorld *world);

// Runs a console command. Its answer lasts until the next command.
const char *rookery_command(struct RookeryWorld *world, const char *line);

// The new geometry is built aside, and takes over in a later step.
bool rookery_set_geometry(struct RookeryWorld *world, const struct RookeryGeometry *geometry);

// Whether new geometry or an edit is still being built.
bool rookery_is_building(struct RookeryWorld *world);

// Builds a kind's navmesh now, as on a loading screen. Otherwise its first spawn does.
bool rookery_prepare(struct RookeryWorld *world, const char *kind);

// Adds a body that your game moves and agents fight: an upright capsule, about its middle. The first is the player.
uint32_t rookery_add_target(struct RookeryWorld *world,
                            const float *position,
                            float radius,
                            float height);

// Adds an agent at the closest place that suits it.
uint32_t rookery_spawn(struct RookeryWorld *world,
                       const char *kind,
                       const float *position,
                       const float *facing);

// Likewise, and a tree's `post` node keeps it there, facing that way.
uint32_t rookery_spawn_at_post(struct RookeryWorld *world,
                               const char *kind,
                               const float *position,
                               const float *facing);

// Takes an agent or a target out, with no death and no event.
bool rookery_remove(struct RookeryWorld *world, uint32_t id);

// Where a target is at the end of the coming step, and where it looks.
bool rookery_move_target(struct RookeryWorld *world, uint32_t id, const float *position, const float *facing);

// A target's stance, and the share of its health that is left.
bool rookery_describe_target(struct RookeryWorld *world, uint32_t id, bool crouches, float health);

// Where your own physics left an agent.
bool rookery_move_agent(struct RookeryWorld *world, uint32_t id, const float *position);

// Hurts an agent. `by` may be ROOKERY_NOBODY. `at` picks the part that is hit, and may be NULL.
bool rookery_damage(struct RookeryWorld *world, uint32_t victim, float amount, uint32_t by, const float *at);

// A loudness of 1 carries to an agent's hearing range. With ROOKERY_NOBODY, it is taken for the player's.
bool rookery_noise(struct RookeryWorld *world, const float *at, float loudness, uint32_t by);

// Sends a signal that all trees, waves and triggers can await.
bool rookery_signal(struct RookeryWorld *world, const char *name);

// Sets what trees read as `game.NAME`, for one agent, or with ROOKERY_NOBODY for all.
bool rookery_set_fact(struct RookeryWorld *world, uint32_t agent, const char *name, float value);

// Ends a `game` node that is running.
bool rookery_finish_action(struct RookeryWorld *world, uint32_t agent, const char *action, bool succeeded);

// Collisions follow at once, and navigation soon after.
bool rookery_move_obstacle(struct RookeryWorld *world,
                           const char *name,
                           const float *centre,
                           const float *rotation);

// Takes an obstacle away until it is next moved.
bool rookery_hide_obstacle(struct RookeryWorld *world, const char *name);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ROOKERY_H */
