/* KFD events: what the runtime sleeps on. */
#include "driver/driver.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

struct event {
    bool used, auto_reset, signaled;
    uint32_t type, waiters;
    uint64_t age; /* how many times it has been set */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static struct event events[KFD_SIGNAL_EVENT_LIMIT];
static struct kfd_hsa_memory_exception_data last_fault;

static struct event *find(uint32_t id)
{
    return id < COUNT(events) && events[id].used ? &events[id] : NULL;
}

static void fire(struct event *e)
{
    e->signaled = !e->auto_reset || !e->waiters;
    e->age++;
    pthread_cond_broadcast(&changed);
}

int event_create(struct kfd_ioctl_create_event_args *args)
{
    uint32_t id = 1;
    pthread_mutex_lock(&lock);
    while (id < COUNT(events) && (events[id].used || events[id].waiters))
        id++;
    if (id < COUNT(events))
        events[id] =
            (struct event){.used = true, .auto_reset = args->auto_reset, .type = args->event_type};
    pthread_mutex_unlock(&lock);
    args->event_id = args->event_slot_index = args->event_trigger_data = id;
    /* The caller owns the event page; any non-zero offset says "this event has a slot". */
    args->event_page_offset =
        args->event_type == KFD_IOC_EVENT_SIGNAL || args->event_type == KFD_IOC_EVENT_DEBUG_EVENT;
    return id < COUNT(events) ? 0 : ENOSPC;
}

int event_destroy(uint32_t id)
{
    pthread_mutex_lock(&lock);
    struct event *e = find(id);
    if (e) {
        e->used = false;
        fire(e);
    }
    pthread_mutex_unlock(&lock);
    return e ? 0 : EINVAL;
}

int event_set(uint32_t id, bool signaled)
{
    pthread_mutex_lock(&lock);
    struct event *e = find(id);
    if (e && signaled)
        fire(e);
    else if (e)
        e->signaled = false;
    pthread_mutex_unlock(&lock);
    return e ? 0 : EINVAL;
}

void event_memory_fault(const struct gpu *gpu, uint64_t va)
{
    pthread_mutex_lock(&lock);
    last_fault = (struct kfd_hsa_memory_exception_data){
        .failure.NotPresent = 1, .va = va & ~UINT64_C(4095), .gpu_id = gpu->id};
    for (struct event *e = events; e < events + COUNT(events); e++)
        if (e->used && e->type == KFD_IOC_EVENT_MEMORY)
            fire(e);
    pthread_mutex_unlock(&lock);
}

/* Called with the lock held. Event i has fired once its age differs from seen[i]. */
static void wait_locked(struct kfd_ioctl_wait_events_args *args, struct kfd_event_data *list,
                        uint64_t *seen)
{
    uint64_t end = now_ns() + (uint64_t)args->timeout * 1000000;
    struct timespec deadline = {(time_t)(end / 1000000000), (long)(end % 1000000000)};
    uint32_t n = args->num_events, needed = args->wait_for_all ? n : 1, fired;

    for (uint32_t i = 0; i < n; i++) {
        struct event *e = &events[list[i].event_id];
        seen[i] = e->age - e->signaled;
        e->signaled &= !e->auto_reset;
        e->waiters++;
    }
    for (;;) {
        fired = 0;
        for (uint32_t i = 0; i < n; i++)
            fired += events[list[i].event_id].age != seen[i];
        if (fired >= needed || now_ns() >= end)
            break;
        pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, &deadline);
    }
    for (uint32_t i = 0; i < n; i++) {
        struct event *e = &events[list[i].event_id];
        e->waiters--;
        if (e->type == KFD_IOC_EVENT_MEMORY && e->age != seen[i])
            list[i].memory_exception_data = last_fault;
    }
    args->wait_result =
        fired >= needed ? KFD_IOC_WAIT_RESULT_COMPLETE : KFD_IOC_WAIT_RESULT_TIMEOUT;
}

int event_wait(struct kfd_ioctl_wait_events_args *args)
{
    struct kfd_event_data *list = (struct kfd_event_data *)(uintptr_t)args->events_ptr;
    uint64_t *seen = calloc((size_t)args->num_events + 1, sizeof *seen);
    int error = seen ? 0 : ENOMEM;
    pthread_mutex_lock(&lock);
    for (uint32_t i = 0; i < args->num_events; i++)
        if (!find(list[i].event_id))
            error = EINVAL;
    if (!error)
        wait_locked(args, list, seen);
    pthread_mutex_unlock(&lock);
    free(seen);
    return error;
}
