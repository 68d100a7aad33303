#include "host/identity.h"

#include "base/arena.h"
#include "base/text.h"
#include "host/account.h"
#include "host/root.h"

#include <errno.h>
#include <grp.h>
#include <unistd.h>

static Credentials own;
static bool assumed;

bool identity_assume(uid_t uid, Error *error)
{
    if (uid == 0 || geteuid() != 0 || !host_is_live())
        return true;
    const Account *account = account_by_uid(uid);
    Groups groups = account ? account_groups(account) : (Groups){0};
    int count = getgroups(0, NULL);
    own = (Credentials){0, getegid(), {arena_alloc((size_t)count * sizeof(gid_t)), (size_t)count}};
    assumed =
        getgroups(count, own.groups.items) == count && setgroups(groups.count, groups.items) == 0;
    if (assumed && setegid(account ? account->gid : uid) == 0 && seteuid(uid) == 0)
        return true;
    error_from_errno(error, text_format("becoming the user %u", uid));
    identity_restore();
    return false;
}

void identity_restore(void)
{
    if (assumed &&
        (seteuid(0) || setegid(own.gid) || setgroups(own.groups.count, own.groups.items)))
        die("cannot become root again: %s", strerror(errno));
    assumed = false;
}
