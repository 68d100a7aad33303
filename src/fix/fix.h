/* Applies a plan, proves it, and takes it back. A command that wants to change a machine, with
 * findings of its own or the machine's, calls repair() of cli/repair.h, which also shows and asks.
 */
#pragma once
