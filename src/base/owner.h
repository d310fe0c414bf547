// Marks the types that only one module may write.
//
// Each mark is empty in a real build. tools/includes.sh compiles every file with the marks of all other modules defined
// as `const`, so that a write from outside is an error.
#ifndef LAM_BASE_OWNER_H
#define LAM_BASE_OWNER_H

#ifndef LAM_CHECK_OWNERS
#define LAM_OF_BROADPHASE
#define LAM_OF_BODY
#define LAM_OF_ISLAND
#define LAM_OF_JOINT
#define LAM_OF_CONTACT
#define LAM_OF_CONTINUOUS
#define LAM_OF_EVENT
#define LAM_OF_FLUID
#define LAM_OF_WORLD
#endif

#endif
