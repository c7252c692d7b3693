/* The program is at rest when no event has come while a request went through the window manager and back, no
 * other thread runs, and no short timer or animation is left. */
#include "capture/probes/qt/idle.hpp"

#include "capture/probes/services.h"

#include <QGuiApplication>
#include <QStyleHints>

#include <cstring>
#include <memory>
#include <xcb/xcb.h>

namespace pw
{
namespace
{

/* When patience has run out, a window may still need to be mapped, exposed and drawn: a round for each. */
const int CLOSING_ROUNDS = 3;
const int CLOSING_PAUSE = 2;
const int CLOSING_LIMIT = 250;

const auto LOOK = QEvent::User;

template <typename Reply> auto owned(Reply *reply)
{
    return std::unique_ptr<Reply, decltype(&free)>(reply, free);
}

xcb_atom_t atomOf(xcb_connection_t *x, const char *name)
{
    const auto reply = owned(xcb_intern_atom_reply(x, xcb_intern_atom(x, 0, strlen(name), name), nullptr));
    return reply ? reply->atom : 0;
}

/* The driver says through XSETTINGS whether the presses that it gives are a double click. Qt does not read
 * that setting. */
void followDoubleClickTime(xcb_connection_t *x)
{
    static const xcb_atom_t selection = atomOf(x, "_XSETTINGS_S0");
    static const xcb_atom_t property = atomOf(x, "_XSETTINGS_SETTINGS");
    const auto holder =
        owned(xcb_get_selection_owner_reply(x, xcb_get_selection_owner(x, selection), nullptr));
    if (!holder || !holder->owner) {
        return;
    }
    const auto reply = owned(xcb_get_property_reply(
        x, xcb_get_property(x, 0, holder->owner, property, property, 0, 1024), nullptr));
    const QByteArray settings = reply ? QByteArray(static_cast<char *>(xcb_get_property_value(reply.get())),
                                                   xcb_get_property_value_length(reply.get()))
                                      : QByteArray();
    /* The padded name is followed by a serial number and the value. */
    const auto name = settings.indexOf("Net/DoubleClickTime");
    qint32 time = 0;
    if (name >= 0 && name + 28 <= settings.size()) {
        memcpy(&time, settings.constData() + name + 24, sizeof time);
        QGuiApplication::styleHints()->setMouseDoubleClickInterval(time);
    }
}

bool isButtonPress(const xcb_generic_event_t *event)
{
    const unsigned type = event->response_type & 0x7FU;
    if (type != XCB_GE_GENERIC) {
        return type == XCB_BUTTON_PRESS &&
               reinterpret_cast<const xcb_button_press_event_t *>(event)->detail <= XCB_BUTTON_INDEX_3;
    }
    /* XInput 2 numbers its events like the core protocol, and has the button in their fifth word. */
    return reinterpret_cast<const xcb_ge_generic_event_t *>(event)->event_type == XCB_BUTTON_PRESS &&
           event->pad[3] <= XCB_BUTTON_INDEX_3;
}

} // namespace

Idle::Idle(QObject *parent, xcb_connection_t *connection, Answer call)
    : QObject(parent), x(connection), answer(std::move(call))
{
    QCoreApplication::instance()->installNativeEventFilter(this);
}

void Idle::start()
{
    timers.driveAnimations(parent());
}

void Idle::noteEvent(QObject *receiver, QEvent *event)
{
    events++;
    if (event->type() == QEvent::Timer) {
        timers.noteFired(receiver, static_cast<QTimerEvent *>(event)->timerId());
    }
}

/* The barrier is a request to move an unmapped window. It passes through the window manager, so its event
 * comes after those that earlier input and earlier requests give rise to. */
void Idle::sendBarrier()
{
    if (!barrier) {
        const uint32_t mask = XCB_EVENT_MASK_STRUCTURE_NOTIFY;
        barrier = xcb_generate_id(x);
        xcb_create_window(x, 0, barrier, xcb_setup_roots_iterator(xcb_get_setup(x)).data->root, 0, 0, 1, 1, 0,
                          XCB_WINDOW_CLASS_INPUT_ONLY, XCB_COPY_FROM_PARENT, XCB_CW_EVENT_MASK, &mask);
    }
    position = qint16(position % 256 + 1);
    const qint32 value = position;
    xcb_configure_window(x, barrier, XCB_CONFIG_WINDOW_X, &value);
    xcb_flush(x);
    barrierIsOut = true;
    threadsRested = false;
    eventsAtBarrier = events;
}

void Idle::passBarrier()
{
    barrierIsOut = false;
    if (waiting && closingRounds > 0) {
        limit.start(CLOSING_PAUSE, Qt::PreciseTimer, this);
    }
    lookSoon();
}

bool Idle::nativeEventFilter(const QByteArray &eventType, void *message, NativeResult * /*result*/)
{
    if (eventType != "xcb_generic_event_t") {
        return false;
    }
    const auto *moved = static_cast<xcb_configure_notify_event_t *>(message);
    if ((moved->response_type & 0x7FU) == XCB_CONFIGURE_NOTIFY && barrier && moved->window == barrier) {
        if (barrierIsOut && moved->x == position) {
            passBarrier();
        }
        return true;
    }
    events++;
    if (isButtonPress(static_cast<xcb_generic_event_t *>(message))) {
        followDoubleClickTime(x);
    }
    return false;
}

/* After all the events that have been posted so far. */
void Idle::lookSoon()
{
    if (!std::exchange(lookIsPosted, true)) {
        QCoreApplication::postEvent(this, new QEvent(LOOK), Qt::LowEventPriority - 1);
    }
}

void Idle::look()
{
    if (!waiting || barrierIsOut) {
        return;
    }
    if (events != eventsAtBarrier) {
        sendBarrier();
    } else if (threadsRested) {
        threadsRested = false;
        const Timers::Next next = timers.next(events, {pause.timerId(), limit.timerId()});
        if (next.wait < 0) {
            finish(true);
            return;
        }
        /* What is hurried may run a dialog's event loop, so the next look is arranged first. */
        pause.start(next.wait, Qt::PreciseTimer, this);
        if (next.hurry) {
            events++;
            next.hurry();
        }
    } else if (pw_shim_another_thread_runs()) {
        pause.start(1, Qt::PreciseTimer, this);
    } else {
        /* A thread may have left work behind just before it went to sleep. */
        threadsRested = true;
        lookSoon();
    }
}

void Idle::runOut()
{
    const bool barrierIsLost = barrierIsOut && closingRounds > 0;
    if (barrierIsLost || closingRounds++ == CLOSING_ROUNDS) {
        finish(false);
        return;
    }
    sendBarrier();
    limit.start(CLOSING_LIMIT, Qt::PreciseTimer, this);
}

void Idle::finish(bool rested)
{
    waiting = false;
    pause.stop();
    limit.stop();
    answer(serial, rested);
}

bool Idle::event(QEvent *event)
{
    if (event->type() == LOOK) {
        lookIsPosted = false;
        look();
    } else if (event->type() != QEvent::Timer) {
        return QObject::event(event);
    } else if (static_cast<QTimerEvent *>(event)->timerId() == limit.timerId()) {
        runOut();
    } else {
        pause.stop();
        lookSoon();
    }
    return true;
}

void Idle::await(quint32 request, int patience, bool tooltips)
{
    serial = request;
    waiting = true;
    closingRounds = 0;
    timers.beginWait(tooltips);
    pause.stop();
    limit.start(patience, Qt::PreciseTimer, this);
    sendBarrier();
}

} // namespace pw
