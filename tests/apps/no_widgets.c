/* A bare X window with no accessibility tree. Nothing in it can be tested, so a run must not pass. */
#include <X11/Xlib.h>
#include <stdio.h>

int main(void)
{
    Display *display = XOpenDisplay(NULL);
    if (!display) {
        fputs("no_widgets: cannot open the display\n", stderr);
        return 1;
    }
    unsigned long white = WhitePixel(display, DefaultScreen(display));
    Window window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 320, 200, 0, white, white);
    Atom close_request = XInternAtom(display, "WM_DELETE_WINDOW", False);
    XSetWMProtocols(display, window, &close_request, 1);
    XStoreName(display, window, "No Widgets");
    XMapWindow(display, window);
    XEvent event;
    do {
        XNextEvent(display, &event);
    } while (event.type != ClientMessage);
    XCloseDisplay(display);
    return 0;
}
