// Functions of C++ to weave: overloads, a template, a constructor, and one that throws.
#include <gtk/gtk.h>

extern "C" {
#include "kit/controls.h"
}

#include <stdexcept>
#include <string>

namespace notes
{

struct Status {
    Status()
    {
        kit_say("New");
    }

    static void set(const std::string &text)
    {
        if (text.empty()) {
            throw std::invalid_argument("no text");
        }
        kit_say(text.c_str());
    }

    static void set(int number)
    {
        kit_say(std::to_string(number).c_str());
    }
};

template <typename Text> void show(Text text)
{
    kit_say(text);
}

} // namespace notes

namespace
{

int tries;

void on_refuse()
{
    try {
        notes::Status::set("");
    } catch (...) {
        tries++;
    }
    tries++;
}

void on_set()
{
    for (const char *text : {"", "New"}) {
        try {
            notes::Status::set(text);
        } catch (const std::invalid_argument &) {
            kit_say("Old");
        }
    }
    notes::Status::set(7);
    notes::Status::set(8);
}

} // namespace

int main()
{
    GtkWidget *box = kit_window("Woven");
    GtkWidget *row = kit_row(kit_body(box));
    kit_button(row, "Set", on_set);
    kit_button(row, "Refuse", on_refuse);
    kit_button(row, "Make", [] { static_cast<void>(notes::Status()); });
    kit_button(row, "Show", [] { notes::show("New"); });
    kit_button(row, "Reset", [] { kit_say("Old"); });
    kit_status(box);
    kit_say("Old");
    return kit_run();
}
