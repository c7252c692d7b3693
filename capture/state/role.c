#include "capture/state/role.h"

#define ROLE_NAME(constant, name) name,
static const char *const names[] = {PW_ROLES(ROLE_NAME) NULL};

const char *pw_role_name(PwRole role)
{
    return names[role];
}

const char *const *pw_role_names(void)
{
    return names;
}

gboolean pw_role_parse(const char *name, PwRole *role)
{
    for (int i = 0; i < PW_ROLE_COUNT; i++) {
        if (g_ascii_strcasecmp(name, names[i]) == 0) {
            *role = (PwRole)i;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean pw_role_is_control(PwRole role)
{
    switch (role) {
    case PW_ROLE_MENU:
    case PW_ROLE_MENUITEM:
    case PW_ROLE_BUTTON:
    case PW_ROLE_TOGGLEBUTTON:
    case PW_ROLE_CHECKBOX:
    case PW_ROLE_RADIO:
    case PW_ROLE_SWITCH:
    case PW_ROLE_EXPANDER:
    case PW_ROLE_COMBOBOX:
    case PW_ROLE_ENTRY:
    case PW_ROLE_LINK:
    case PW_ROLE_TAB:
    case PW_ROLE_LISTITEM:
    case PW_ROLE_HEADER:
    case PW_ROLE_CELL:
    case PW_ROLE_SLIDER:
    case PW_ROLE_SPINBUTTON:
        return TRUE;
    default:
        return FALSE;
    }
}
