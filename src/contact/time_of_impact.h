// Keeping one pair's clear pose and contacts up with its motion.
//
// Both calls are safe for different pairs at once. They return false if the prober or the store ran short, and can then
// be made again.
#ifndef LAM_CONTACT_TIME_OF_IMPACT_H
#define LAM_CONTACT_TIME_OF_IMPACT_H

#include "contact/contacts.h"

// Before the solver: finds what the pair will meet on its predicted way, and writes its rows.
bool lam_find_impact(lam_contacts *contacts, int index, lam_prober *prober);
// After it: takes the clear pose along the real way, and marks the pair if it has strayed from that.
bool lam_retrace_path(lam_contacts *contacts, int index, lam_prober *prober, bool together);

#endif
