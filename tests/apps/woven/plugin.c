/* A plug-in that the woven program loads at a click, and unloads again. */
void plugin_run(void (*say)(const char *));

void plugin_run(void (*say)(const char *))
{
    say("New");
}
