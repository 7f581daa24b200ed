/* figures.h: what the files of the figure generator share. */
#pragma once

#include "editor/editor_state.h"
#include "native/session.h"
#include "render/renderer.h"

enum { MAX_FIGURE_SIDE = 1024 };

/* A gizmo drag at one moment, kept so that it can be looked at from elsewhere. */
typedef struct {
    bool is_shown;
    View view;
    GizmoDrag drag;
    Vec2 pointer;
} DragDiagram;

void drag_diagram_draw(const DragDiagram *diagram, const View *view, Overlay *overlay);

typedef struct {
    Session session;
    Renderer *renderer;
    RenderSize size;
    DragDiagram diagram;
} Studio;

/* Their context is the Studio. */
extern const CommandGroup shot_commands;
